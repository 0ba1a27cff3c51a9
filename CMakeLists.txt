cmake_minimum_required(VERSION 3.25)
project(quod VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Rules of small games, and a prover for what is claimed about them")

option(QUOD_PROVER "Build the prover and the quod program (needs Z3)" ${PROJECT_IS_TOP_LEVEL})
option(QUOD_TESTS "Build the tests, properties and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(QUOD_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${QUOD_WERROR}>:-Werror>)
endif()

find_package(PkgConfig REQUIRED)

add_subdirectory(lib)
if(QUOD_PROVER)
  add_subdirectory(proofs)
endif()
if(QUOD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(properties)
endif()
