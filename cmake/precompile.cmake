# Parsing the standard headers is much of the cost of a small file, so QUOD_PRECOMPILE does it once for many targets.

set(quod_standard_headers
  <algorithm> <array> <chrono> <functional> <map> <memory> <numeric> <optional> <set> <span> <stdexcept> <string>
  <unordered_map> <unordered_set> <variant> <vector>)

# Targets of one `family` must be compiled with the same options. If they share a library, give its HEADER and its
# LIBRARY target.
function(quod_precompile target family)
  cmake_parse_arguments(PARSE_ARGV 2 shared "" "HEADER;LIBRARY" "")
  if(NOT QUOD_PRECOMPILE)
    return()
  endif()
  set(owner quod_precompiled_${family})
  if(NOT TARGET ${owner})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${owner}.cpp CONTENT "")
    add_library(${owner} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/${owner}.cpp)
    get_target_property(options ${target} COMPILE_OPTIONS)
    if(options)
      target_compile_options(${owner} PRIVATE ${options})
    endif()
    target_precompile_headers(${owner} PRIVATE ${quod_standard_headers} ${shared_HEADER})
    target_link_libraries(${owner} PRIVATE ${shared_LIBRARY})
  endif()
  target_precompile_headers(${target} REUSE_FROM ${owner})
  # A file with options of its own just reads the headers.
  target_compile_options(${target} PRIVATE -Wno-error=invalid-pch)
endfunction()
