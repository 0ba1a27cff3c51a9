find_package(GTest REQUIRED)

# One test program a folder, from every *_test.cpp in it.
function(quod_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${folder}_tests PRIVATE GTest::gtest_main ${ARGN})
  quod_precompile(${folder}_tests tests HEADER <gtest/gtest.h> LIBRARY GTest::gtest)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 600)
endfunction()

if(TARGET quod_syntax)
  quod_add_tests(syntax quod_syntax quod_eval)
  include(${CMAKE_CURRENT_SOURCE_DIR}/fuzz/fuzz.cmake)
endif()
quod_add_tests(core quod_core)
quod_add_tests(eval quod_eval quod_syntax)

if(TARGET quod)
  include(${CMAKE_CURRENT_SOURCE_DIR}/front.cmake)
endif()
