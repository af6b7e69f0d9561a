# Runs the program PROVE as a shell would. It keeps to a few pairs, which are quick.
file(REMOVE_RECURSE ${SCRATCH})
file(MAKE_DIRECTORY ${SCRATCH})

# Leaves standard output in `output`. Both streams together must match `pattern`.
function(run program code pattern)
  execute_process(COMMAND ${program} ${ARGN} WORKING_DIRECTORY ${SCRATCH}
    RESULT_VARIABLE got_code OUTPUT_VARIABLE got OUTPUT_STRIP_TRAILING_WHITESPACE
    ERROR_VARIABLE remarks)
  if(NOT got_code STREQUAL code OR NOT "${got}${remarks}" MATCHES "${pattern}")
    message(SEND_ERROR "${ARGN}: exit ${got_code}, printed '${got}' and '${remarks}'")
  endif()
  set(output "${got}" PARENT_SCOPE)
endfunction()

function(require)
  if(NOT (${ARGN}))
    message(SEND_ERROR "not so: ${ARGN}")
  endif()
endfunction()

function(timeless file out)
  file(READ ${SCRATCH}/${file} text)
  string(REGEX REPLACE "\"seconds\":[^,]*," "" text "${text}")
  string(SHA1 digest "${text}")
  set(${out} ${digest} PARENT_SCOPE)
endfunction()

# Every scalar, and both forms of the report.

set(few --filter "2d/(ball|obb)/(ball|triangle)")
foreach(scalar fixed64 fixed32 float double rational)
  run(${PROVE} 0 "decisions +2D ball, triangle +4 .*${scalar}, seed 1: .* on 4 pairs.* 0 disag"
    --scalar ${scalar} --cases 4 ${few})
endforeach()

run(${PROVE} 0 "" --decisions --cases 16 --json - ${few})
foreach(key cases hits touches filter exact bracketed)
  string(JSON ${key} GET "${output}" total ${key})
  require(${key} GREATER 20)
endforeach()
math(EXPR decided "${filter} + ${exact}")
require(decided EQUAL cases AND hits LESS cases AND bracketed LESS cases)

# Only what rational was asked counts as compared with it, and with --nearby that is every case.

string(JSON decisions GET "${output}" total decisions)
math(EXPR direct "${cases} - ${bracketed}")
require(decisions EQUAL direct)

run(${PROVE} 0 "" --nearby 40 --json - --filter "^(intersects|distance)/2d/(ball|obb)/triangle")
foreach(key cases bracketed decisions measurements)
  string(JSON ${key} GET "${output}" total ${key})
endforeach()
math(EXPR direct "${decisions} + ${measurements}")
require(bracketed EQUAL 0 AND direct EQUAL cases AND measurements GREATER 200)
string(JSON regimes LENGTH "${output}" compared)
require(regimes EQUAL 8)
run(${PROVE} 1 "not rational's" --scalar plain-fixed64 --nearby 40 --cases 1 ${few})
run(${PROVE} 2 "--nearby needs fixed point" --scalar float --nearby 1)

# The controls are caught, and replay misses each line that they print, unlike the exact scalar.

foreach(scalar fixed64 float)
  run(${PROVE} 1 "" --scalar plain-${scalar} --json - ${few})
  string(JSON line GET "${output}" counterexamples 0 replay 0)
  string(LENGTH "${line}" length)
  require(length LESS 400)
  file(WRITE ${SCRATCH}/found.jsonl "${line}\n")
  run(${REPLAY} 1 "checked 1, missed 1" --scalar plain-${scalar} found.jsonl)
  string(REPLACE plain- "" line "${line}")
  file(WRITE ${SCRATCH}/found.jsonl "${line}\n")
  run(${REPLAY} 0 "checked 1, missed 0" --scalar ${scalar} found.jsonl)
endforeach()

# Shards and threads change nothing, not even the counterexamples. The seed does.

set(control --scalar plain-fixed64 ${few})
run(${PROVE} 1 "" ${control} --jobs 1 --json whole.json)
run(${PROVE} 1 "" ${control} --jobs 3 --json threads.json)
run(${PROVE} 1 "" ${control} --seed 2 --json other.json)
foreach(i 1 2 3)
  run(${PROVE} 1 "shard ${i}/3" ${control} --shard ${i}/3 --json ${i}.json)
endforeach()
run(${PROVE} 1 "" --merge 3.json 1.json 2.json --json merged.json)
foreach(name whole threads merged)
  timeless(${name}.json ${name})
endforeach()
require(whole STREQUAL threads AND whole STREQUAL merged)
foreach(name whole other)
  file(READ ${SCRATCH}/${name}.json text)
  string(JSON ${name} GET "${text}" total cases)
endforeach()
require(NOT whole EQUAL other)

run(${PROVE} 2 "shard 2/3 is missing" --merge 1.json 3.json)
run(${PROVE} 2 "shard 1/3 is given twice" --merge 1.json 1.json 2.json 3.json)
run(${PROVE} 2 "different campaigns" --merge whole.json other.json)
run(${PROVE} 2 "found.jsonl: not a report" --merge found.jsonl)
run(${PROVE} 2 "absent.json: cannot be read" --merge absent.json)

# Q2.1 has 64 points and 256 balls.

run(${PROVE} 0 " 16384 cases" --exhaustive Q2.1 --filter intersects/2d/point/ball)

# Bad options are named, and leave an earlier report alone.

run(${PROVE} 2 "--scalar: half" --scalar half)
run(${PROVE} 2 "--cases must be a whole number" --cases 0)
run(${PROVE} 2 "--cases must be a whole number" --cases 1e3)
run(${PROVE} 2 "too many cases" --cases 18446744073709551615)
run(${PROVE} 2 "--seed must be a whole number" --seed -1)
run(${PROVE} 2 "--jobs must be a whole number" --jobs 0)
run(${PROVE} 2 "--shard takes i/n" --shard 3)
run(${PROVE} 2 "the i of --shard" --shard 0/4)
run(${PROVE} 2 "the i of --shard" --shard 5/4)
run(${PROVE} 2 "not a regular expression" --filter "*")
run(${PROVE} 2 "formats are Q2.0 and Q2.1" --exhaustive Q32.32)
run(${PROVE} 2 "excludes" --exhaustive --seed 2)
run(${PROVE} 2 "cannot be written" --json absent/report.json)
run(${PROVE} 2 "matches no case" --filter side_of/2d/ball/ball --json threads.json)
timeless(threads.json kept)
require(kept STREQUAL threads)
