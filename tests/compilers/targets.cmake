# Fails unless each set of options gives graze's code the namespace that it should.
cmake_minimum_required(VERSION 3.21)

function(expect name)
  execute_process(COMMAND ${COMPILER} ${ARGN} -x c++ -E -P ${HEADER}
    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  if(NOT text MATCHES "graze::inline ${name} ")
    message(SEND_ERROR "With ${ARGN}, expected ${name} in: ${text}")
  endif()
endfunction()

set(x86 --target=x86_64-linux-gnu)
expect(baseline_build ${x86})
expect(sse4_build ${x86} -march=x86-64-v2)
expect(avx_build ${x86} -mavx)
expect(avx2_build ${x86} -mavx2)
expect(avx2_build ${x86} -mbmi2)
expect(avx512_build ${x86} -march=x86-64-v4)
expect(baseline_build --target=aarch64-linux-gnu)
expect(sve_build --target=aarch64-linux-gnu -march=armv8-a+sve)
expect(baseline_one_lane ${x86} -DGRAZE_PORTABLE_LANES)
expect(baseline_unfiltered ${x86} -DGRAZE_NO_FILTER)
expect(avx2_unfiltered ${x86} -mavx2 -ffinite-math-only)
