# Runs COMMAND in the empty folder WORK. It must print the lines OUTPUT, match ERRORS on standard
# error, and exit with STATUS. Each picture in DRAWS must be the one in the folder PICTURES.
cmake_minimum_required(VERSION 3.21)

list(TRANSFORM OUTPUT APPEND "\n")
list(JOIN OUTPUT "" lines)

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
execute_process(COMMAND ${COMMAND} WORKING_DIRECTORY ${WORK}
  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)
if(NOT status STREQUAL "${STATUS}" OR NOT output STREQUAL "${lines}"
   OR NOT errors MATCHES "${ERRORS}")
  message(FATAL_ERROR "It ended with ${status}, and printed:\n${output}${errors}")
endif()

foreach(picture IN LISTS DRAWS)
  execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol
    ${WORK}/${picture} ${PICTURES}/${picture} RESULT_VARIABLE differs)
  if(differs)
    message(SEND_ERROR "The manual's picture is out of date. If the new one is right, run:\n"
      " cp ${WORK}/${picture} ${PICTURES}")
  endif()
endforeach()
