# Compiles SOURCE, which must fail with one error that names CAUSE, in at most LINES lines.
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only ${FLAGS} ${SOURCE}
  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
string(REGEX MATCHALL "\n" lines "${output}")
string(REGEX MATCHALL " error: " errors "${output}")
list(LENGTH lines line_count)
list(LENGTH errors error_count)

if(status EQUAL 0)
  message(FATAL_ERROR "It compiled.")
elseif(NOT output MATCHES "${CAUSE}")
  message(FATAL_ERROR "The error does not name '${CAUSE}':\n${output}")
elseif(NOT error_count EQUAL 1 OR line_count GREATER LINES)
  message(FATAL_ERROR "${error_count} errors in ${line_count} lines:\n${output}")
endif()
