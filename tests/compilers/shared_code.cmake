# Fails if the objects FIRST and SECOND define the same function of graze's, which the linker would
# then take from one for both.
cmake_minimum_required(VERSION 3.21)

foreach(object FIRST SECOND)
  execute_process(COMMAND ${NM} --defined-only ${${object}}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " W _ZZ?NK?5graze[^\n]*" in_${object} "${symbols}")
  # An exception must have one type everywhere.
  list(FILTER in_${object} EXCLUDE REGEX "^ W _ZNK?5graze5error")
  if(NOT in_${object} MATCHES "settle_tie|climb_on")
    message(FATAL_ERROR "${${object}} holds no exact stage")
  endif()
endforeach()

foreach(symbol IN LISTS in_FIRST)
  if(symbol IN_LIST in_SECOND)
    message(SEND_ERROR "Both define${symbol}")
  endif()
endforeach()
