# Builds and runs the project in host/, against graze as ROUTE says: "installed" or "fetched".
cmake_minimum_required(VERSION 3.21)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
set(options -DCMAKE_CXX_COMPILER=${COMPILER} -DBoost_DIR=${BOOST_DIR} -Drange-v3_DIR=${RANGE_V3_DIR})

# A copy of the library alone, as it is now: a user needs none of graze's own programs.
set(copy ${WORK}/source)
file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/concepts ${SOURCE}/include DESTINATION ${copy})

if(ROUTE STREQUAL installed)
  run(${CMAKE_COMMAND} -S ${copy} -B ${copy}/build -G ${GENERATOR} ${options}
    -DGRAZE_BUILD_TESTS=OFF -DGRAZE_BUILD_EXAMPLES=OFF)
  run(${CMAKE_COMMAND} --install ${copy}/build --prefix ${WORK}/staging)
  # The package must refer neither to its source nor to where it was installed.
  file(REMOVE_RECURSE ${copy})
  file(RENAME ${WORK}/staging ${WORK}/prefix)
  list(APPEND options -DCMAKE_PREFIX_PATH=${WORK}/prefix)
else()
  # A git hook that runs the tests points these at the developer's own repository.
  unset(ENV{GIT_DIR})
  unset(ENV{GIT_INDEX_FILE})
  unset(ENV{GIT_WORK_TREE})
  run(${GIT} -C ${copy} init --quiet --initial-branch=main)
  run(${GIT} -C ${copy} add --all)
  run(${GIT} -C ${copy} -c user.name=graze -c user.email=graze@example.invalid
    -c commit.gpgsign=false commit --quiet --message "Copy the library")
  list(APPEND options -DGRAZE_URL=file://${copy})
endif()

run(${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_LIST_DIR}/host ${WORK}/host
  --build-generator ${GENERATOR} --build-options ${options} --test-command host)
