find_package(fmt REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
include(${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

# One library a folder, from every source in it. A folder may include only the folders that it links, directly or
# not; the `layering` tests hold it to that.
function(quod_add_layer folder)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(quod_${folder} STATIC ${sources})
  target_include_directories(quod_${folder} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_link_libraries(quod_${folder} PUBLIC ${ARGN})
  quod_precompile(quod_${folder} layers HEADER <fmt/core.h> LIBRARY fmt::fmt)
  set_property(GLOBAL APPEND PROPERTY quod_layers ${folder})
endfunction()

quod_add_layer(core fmt::fmt)
quod_add_layer(syntax quod_core quod::rules PkgConfig::utf8proc)
quod_embed_files(quod_syntax theory_files theories *.quod)
quod_add_layer(eval quod_core quod::rules)

# The layers above the prover, and the program.
if(TARGET quod_strategy)
  include(${CMAKE_CURRENT_SOURCE_DIR}/front.cmake)
endif()
