# quod_add_theorems(<prefix> [FILES <file>...] [OPTIONS <option of quod check>...])
#
# Makes each claim a CTest test named <prefix>.<file's stem>.<claim>, with the label <prefix>. With no FILES, takes the
# shipped theories. The claims are listed when CTest starts, so a new one needs no new configuration.
function(quod_add_theorems prefix)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "FILES;OPTIONS")
  if(given_UNPARSED_ARGUMENTS OR "FILES" IN_LIST given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: quod_add_theorems(<prefix> [FILES <file>...] [OPTIONS <option>...])")
  endif()
  set(files "")
  foreach(file IN LISTS given_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND files "${file}")
  endforeach()

  set(script "${CMAKE_CURRENT_BINARY_DIR}/${prefix}_theorems.cmake")
  file(GENERATE OUTPUT "${script}" CONTENT "
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/quod_list_theorems.cmake]==])
quod_list_theorems([==[$<TARGET_FILE:quod::quod>]==] [==[${prefix}]==] [==[${files}]==] [==[${given_OPTIONS}]==])
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}")
endfunction()
