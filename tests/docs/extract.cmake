# Writes the ```cpp blocks of PAGES to OUTPUT as one program. A block is one of:
#
#   a program, with `int main()`       compiled and run; it must return 0
#   templates or functions             compiled; the page's later blocks can use them
#   statements                         the same, in a function that is never called
#   a quote, after <!-- from FILE -->  left to references.cmake, which finds it in that file
#
# context.hpp declares the names that a page leaves to the reader, in a namespace that is named
# after the page: page_reference_meshes for docs/reference/meshes.md under ROOT.
cmake_minimum_required(VERSION 3.21)

set(includes "")
set(code "")
set(calls "")
foreach(page IN LISTS PAGES)
  cmake_path(RELATIVE_PATH page BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE name)
  string(REGEX REPLACE "^docs/|\\.md$" "" name ${name})
  string(MAKE_C_IDENTIFIER page_${name} scope)
  set(global "")
  set(declarations "namespace ${scope} {\n")
  set(statements "inline void statements() { using namespace graze;\n")
  set(open_namespaces "}")
  set(open_blocks "}")

  file(READ ${page} rest)
  set(line 1)
  while(TRUE)
    string(FIND "${rest}" "```cpp\n" start)
    if(start EQUAL -1)
      break()
    endif()
    math(EXPR start "${start} + 7")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(REGEX MATCHALL "\n" breaks "${before}")
    list(LENGTH breaks count)
    math(EXPR line "${line} + ${count}")
    if(before MATCHES "<!-- from [^ ]+ -->\n```cpp\n$")
      continue()
    endif()

    string(FIND "${rest}" "```" end)
    string(SUBSTRING "${rest}" 0 ${end} block)
    string(REGEX MATCHALL "#include <[^>]+>" found "${block}")
    list(APPEND includes ${found})
    string(REGEX REPLACE "#include <[^>]+>" "" block "#line ${line} \"${page}\"\n${block}")

    if(block MATCHES "\n(template <[^\n]*>[ \n])?struct (graze|std|fmt)::")
      # A specialisation has to stand outside our namespaces.
      string(REPLACE "int main()" "int ${scope}_${line}()" block "${block}")
      if(block MATCHES "int ${scope}_${line}")
        string(APPEND calls "  run(\"${name}:${line}\", ${scope}_${line});\n")
      endif()
      string(APPEND global "${block}")
    elseif(block MATCHES "\nint main\\(\\)(.*)")
      if(NOT CMAKE_MATCH_1 MATCHES "^ { return |\n  return ")
        string(REPLACE "\nint main()" "\nvoid main()" block "${block}")
      endif()
      string(APPEND global "namespace ${scope}_${line} {\n${block}}\n")
      string(APPEND calls "  run(\"${name}:${line}\", ${scope}_${line}::main);\n")
    elseif(block MATCHES "\n(template|namespace|TEST)|\n[a-z][^ (\n]* [^=(\n]+\\([^\n]*\\) {")
      string(APPEND declarations "namespace line_${line} {\n${block}")
      string(APPEND open_namespaces "}")
    else()
      string(APPEND statements "{\n${block}")
      string(APPEND open_blocks "}")
    endif()
  endwhile()
  string(APPEND code "${global}${declarations}${statements}${open_blocks}${open_namespaces}\n")
endforeach()

list(REMOVE_DUPLICATES includes)
list(JOIN includes "\n" includes)
file(WRITE ${OUTPUT} "${includes}\n#include \"context.hpp\"\n${code}#line 1 \"main\"
int main() {\n${calls}  return failures;\n}\n")
