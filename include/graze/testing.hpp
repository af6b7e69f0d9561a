// The property harness: generators for RapidCheck, and checks of your own predicates and scalars.
#pragma once

#include <graze/testing/check_predicate.hpp>
#include <graze/testing/check_scalar.hpp>
#include <graze/testing/generators.hpp>
