// The property harness: generators for RapidCheck, and checks of your own code.
#pragma once

#include <graze/number/hide_macros.hpp>

#include <graze/testing/check_measurement.hpp>
#include <graze/testing/check_predicate.hpp>
#include <graze/testing/check_scalar.hpp>
#include <graze/testing/generators.hpp>

#include <graze/number/restore_macros.hpp>
