find_package(Boost 1.74 REQUIRED)
pkg_check_modules(nauty REQUIRED IMPORTED_TARGET nauty)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(quod_rules STATIC ${sources})
add_library(quod::rules ALIAS quod_rules)
target_compile_features(quod_rules PUBLIC cxx_std_20)
target_include_directories(quod_rules PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(quod_rules PUBLIC Boost::headers PRIVATE PkgConfig::nauty PkgConfig::utf8proc)
# nauty's headers spell thread-local storage as C does.
set_source_files_properties(src/symmetry/nauty.cpp PROPERTIES COMPILE_DEFINITIONS _Thread_local=thread_local)
