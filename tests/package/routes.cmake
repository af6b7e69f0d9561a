# Takes graze to a user's project by one ROUTE, in a fresh folder outside the checkout.
cmake_minimum_required(VERSION 3.21)

set(temporary $ENV{TMPDIR} $ENV{TEMP} /tmp)
list(GET temporary 0 temporary)
string(RANDOM LENGTH 12 suffix)
file(TO_CMAKE_PATH ${temporary}/graze-${ROUTE}-${suffix} work)
message(STATUS "Working in ${work}, which is kept if the test fails")

# A user needs none of graze's own programs, nor the packages that only they use.
set(copy ${work}/source)
foreach(part CMakeLists.txt packaging.cmake concepts include)
  file(COPY ${SOURCE}/${part} DESTINATION ${copy})
endforeach()
file(COPY ${CMAKE_CURRENT_LIST_DIR}/host DESTINATION ${work})
set(options -G ${GENERATOR} --no-warn-unused-cli
  -DCMAKE_CXX_COMPILER=${COMPILER} -DBoost_DIR=${BOOST_DIR} -Drange-v3_DIR=${RANGE_V3_DIR})
foreach(package GTest rapidcheck CLI11 nlohmann_json tinyobjloader benchmark glm Eigen3 fmt)
  list(APPEND options -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
endforeach()

# Sets `output`.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work} COMMAND_ERROR_IS_FATAL ANY
    OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Expected '${pattern}' in: ${text}")
  endif()
endfunction()

function(configure_graze)
  run(${CMAKE_COMMAND} -S ${copy} -B ${copy}/build ${options}
    -DGRAZE_BUILD_TESTS=OFF -DGRAZE_BUILD_EXAMPLES=OFF ${ARGN})
endfunction()

# Into ${work}/prefix. The package must refer neither to its source nor to where it was installed.
function(install_graze)
  configure_graze(${ARGN})
  run(${CMAKE_COMMAND} --install ${copy}/build --prefix ${work}/staging)
  file(REMOVE_RECURSE ${copy})
  file(RENAME ${work}/staging ${work}/prefix)
endfunction()

function(pack_graze generator)
  configure_graze()
  run(${CMAKE_CPACK_COMMAND} --config ${copy}/build/CPackConfig.cmake -G ${generator})
  file(REMOVE_RECURSE ${copy} ${work}/_CPack_Packages)
endfunction()

function(run_host program)
  run(${CMAKE_CTEST_COMMAND} --build-and-test host host/build --build-generator ${GENERATOR}
    --build-options ${options} -DPROGRAM=${program} ${ARGN} --test-command host)
endfunction()

function(expect_refusal reason)
  execute_process(COMMAND ${CMAKE_COMMAND} -S host -B host/build ${options} ${ARGN}
    WORKING_DIRECTORY ${work} RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  expect("${status}" "^1$")
  expect("${errors}" "${reason}")
endfunction()

set(from_prefix -DCMAKE_PREFIX_PATH=${work}/prefix)

function(route_installed)
  install_graze()
  run_host(main.cpp ${from_prefix} -DWANTED=${VERSION})
  expect_refusal("needs RapidCheck" -DCOMPONENTS=testing)
  expect_refusal("no component called physics" -DCOMPONENTS=physics)
  expect_refusal("compatible[ \n]+with requested version" -DCOMPONENTS= -DWANTED=999)
  run_host(small.cpp -DWANTED= -DCOMPONENTS=testing -DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=OFF)
endfunction()

function(route_later_version)
  file(READ ${copy}/CMakeLists.txt rules)
  string(REPLACE "graze VERSION ${VERSION}" "graze VERSION 99.1.0" rules "${rules}")
  expect("${rules}" "VERSION 99.1.0")
  file(WRITE ${copy}/CMakeLists.txt "${rules}")
  install_graze(-DGRAZE_RATIONAL_GMP=ON)
  run_host(small.cpp ${from_prefix} -DWANTED=0.1 -DCOMPONENTS=rational)
endfunction()

function(route_any_scalar)
  install_graze()
  file(COPY ${SOURCE}/examples/any_scalar DESTINATION ${work})
  set(scalars fixed64 float double rational)
  set(thirds 0.3333333333 0.3333333432674408 0.33333333333333331 1/3)
  foreach(scalar third IN ZIP_LISTS scalars thirds)
    run(${CMAKE_CTEST_COMMAND} --build-and-test any_scalar any_scalar/build
      --build-generator ${GENERATOR} --build-options ${options} ${from_prefix} -DSCALAR=${scalar}
      --test-command graze_example_any_scalar)
    expect("${output}" "\nt = ${third}$")
  endforeach()
endfunction()

function(route_fetched)
  # A git hook that runs the tests points these at the developer's own repository.
  unset(ENV{GIT_DIR})
  unset(ENV{GIT_INDEX_FILE})
  unset(ENV{GIT_WORK_TREE})
  run(${GIT} -C ${copy} init --quiet --initial-branch=main)
  run(${GIT} -C ${copy} add --all)
  run(${GIT} -C ${copy} -c user.name=graze -c user.email=graze@example.invalid
    -c commit.gpgsign=false commit --quiet --message "Copy the library")
  run_host(small.cpp -DGRAZE_URL=file://${copy})
endfunction()

function(route_subdirectory)
  run_host(small.cpp -DGRAZE_FOLDER=${copy})
  run(${CMAKE_COMMAND} --install host/build --prefix ${work}/prefix)
  if(EXISTS ${work}/prefix/include)
    message(FATAL_ERROR "An embedded graze installs itself with its host")
  endif()
endfunction()

function(route_pkg_config)
  install_graze(-DGRAZE_RATIONAL_GMP=ON)
  set(ENV{PKG_CONFIG_PATH} ${work}/prefix/share/pkgconfig)
  run(${PKG_CONFIG} --exact-version=${VERSION} graze)
  run(${PKG_CONFIG} --cflags --libs graze-testing)
  foreach(flag -DGRAZE_RATIONAL_GMP -lgmp -lrapidcheck)
    expect("${output}" ${flag})
  endforeach()
  run(${PKG_CONFIG} --cflags --libs graze)
  separate_arguments(flags UNIX_COMMAND "${output}")
  run(${COMPILER} -std=c++20 host/small.cpp ${flags} -o small)
  run(${work}/small)
endfunction()

function(route_archive)
  pack_graze(TGZ)
  file(ARCHIVE_EXTRACT INPUT ${work}/graze-${VERSION}.tar.gz DESTINATION ${work})
  run_host(small.cpp -DCMAKE_PREFIX_PATH=${work}/graze-${VERSION} -DWANTED=${VERSION})
endfunction()

function(route_deb)
  pack_graze(DEB)
  set(deb libgraze-dev_${VERSION}_all.deb)
  run(${DPKG_DEB} --field ${deb} Depends)
  expect("${output}" "^libboost-dev [^,]*, librange-v3-dev$")
  run(${DPKG_DEB} --extract ${deb} root)
  run_host(small.cpp -DCMAKE_PREFIX_PATH=${work}/root/usr -DWANTED=${VERSION})
endfunction()

# vcpkg itself needs the network, so this checks the manifest against the headers.
function(route_vcpkg)
  file(READ ${SOURCE}/vcpkg.json manifest)
  string(JSON version GET "${manifest}" version)
  expect("${version}" "^${VERSION}$")
  string(JSON dependencies GET "${manifest}" dependencies)
  expect("${dependencies}" "\"range-v3\"")
  file(GLOB_RECURSE headers ${copy}/include/*.hpp)
  foreach(header IN LISTS headers)
    file(STRINGS ${header} lines REGEX "^#include <boost/")
    list(TRANSFORM lines REPLACE "^#include <boost/([a-z_]+).*" "\\1")
    foreach(library IN LISTS lines)
      string(REPLACE _ - library ${library})
      expect("${dependencies}" "\"boost-${library}\"")
    endforeach()
  endforeach()
endfunction()

cmake_language(CALL route_${ROUTE})
file(REMOVE_RECURSE ${work})
