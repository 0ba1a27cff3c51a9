find_package(fmt REQUIRED)

# One library a folder, from every source in it. A folder may include only the folders that it links.
function(quod_add_layer folder)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(quod_${folder} STATIC ${sources})
  target_include_directories(quod_${folder} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_link_libraries(quod_${folder} PUBLIC ${ARGN})
endfunction()

quod_add_layer(core fmt::fmt)
