# Runs the program REPLAY as a shell would, and checks its exit code and standard output.

function(expect code output)
  execute_process(COMMAND ${REPLAY} ${ARGN} INPUT_FILE ${SCRATCH}/good.jsonl
    RESULT_VARIABLE got_code OUTPUT_VARIABLE got_output ERROR_VARIABLE remarks)
  if(NOT got_code STREQUAL code OR NOT got_output MATCHES "^${output}$" OR remarks STREQUAL "")
    message(SEND_ERROR "${ARGN}: exit ${got_code}, printed '${got_output}' and '${remarks}'")
  endif()
endfunction()

set(third [[{"query":"divide","args":[1,3],"expect":"1/3"}]])
file(WRITE ${SCRATCH}/good.jsonl "${third}\n")
file(WRITE ${SCRATCH}/broken.jsonl "{\n${third}\n")
file(WRITE ${SCRATCH}/missed.jsonl [[{"query":"add","args":[1,1],"expect":3}]])

expect(0 "{\"answer\": \"1431655765/4294967296\"}\n" ${SCRATCH}/good.jsonl)
expect(0 "{\"answer\": \"1/3\"}\n" --scalar rational -)
expect(1 "{\"error\": \"line 1: [^\n]*\n{\"answer\": [^\n]*\n" ${SCRATCH}/broken.jsonl)
expect(1 "{\"answer\": \"2\"}\n" ${SCRATCH}/missed.jsonl)
expect(2 "" ${SCRATCH}/absent.jsonl)
expect(2 "" ${SCRATCH})
expect(2 "" --scalar half ${SCRATCH}/good.jsonl)
expect(2 "")

set(balls [[{"query":"contact","args":[{"type":"ball","center":[0,0],"radius":2},{"type":"ball","center":[3,0],"radius":2}]}]])
set(sweep [[{"query":"sweep","args":[{"type":"point","at":[0,0,0]},[4,0,0],{"type":"aabb","min":[2,-1,-1],"max":[3,1,1]}]}]])
set(loop [[{"query":"area","args":[{"type":"polygon","points":[ [0,0],[2,0],[1,1],[2,2],[0,2] ]}]}]])
file(WRITE ${SCRATCH}/drawn.jsonl "${balls}\n${sweep}\n${loop}\n")

expect(0 "<.*svg.*a: ball.*b: ball.*on_a.*on_b.*</svg>\n" --svg ${SCRATCH}/drawn.jsonl)
expect(0 "<.*svg.*a: point.*b: aabb.*</svg>\n" --svg --line 2 ${SCRATCH}/drawn.jsonl)
expect(0 "<.*svg.*a: polygon.*</svg>\n" --svg --line 3 ${SCRATCH}/drawn.jsonl)
expect(2 "" --svg --line 4 ${SCRATCH}/drawn.jsonl)
expect(2 "" --svg ${SCRATCH}/good.jsonl)
expect(2 "" --line 2 ${SCRATCH}/drawn.jsonl)
