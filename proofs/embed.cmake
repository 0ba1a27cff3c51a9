# Builds files into the program, so that it works from any folder.
#
#   quod_embed_files(TARGET FUNCTION FOLDER PATTERN...)
#
# gives TARGET the definition of `std::span<const EmbeddedFile> quod::proofs::FUNCTION()` (see core/embedded.hpp): every
# file under FOLDER, at any depth, whose name matches a PATTERN, in the order of their paths.

if(CMAKE_SCRIPT_MODE_FILE)
  set(rows "")
  foreach(file IN LISTS FILES)
    file(RELATIVE_PATH path "${FOLDER}" "${file}")
    file(SIZE "${file}" size)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND rows "      {\"${path}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE "${OUTPUT}"
    "#include \"core/embedded.hpp\"\n\nnamespace quod::proofs {\n\nstd::span<const EmbeddedFile> ${FUNCTION}() {\n"
    "  static constexpr EmbeddedFile files[] = {\n${rows}  };\n  return files;\n}\n\n}\n")
  return()
endif()

function(quod_embed_files target function folder)
  cmake_path(ABSOLUTE_PATH folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  list(SORT files)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFUNCTION=${function}" "-DFOLDER=${folder}" "-DFILES=${files}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${folder}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
