# Only tests/fuzz/run links the fuzzer, with clang. Other builds compile it, so that it cannot fall out of date.
add_library(reader_fuzzer_entry OBJECT ${CMAKE_CURRENT_LIST_DIR}/reader_fuzzer.cpp)
target_link_libraries(reader_fuzzer_entry PUBLIC quod_syntax)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(reader_fuzzer)
  target_link_libraries(reader_fuzzer PRIVATE reader_fuzzer_entry)
  target_link_options(reader_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
