#include <graze/number/dyadic.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <utility>

#include "support/dice.hpp"
#include "support/exact.hpp"

namespace graze::number {
namespace {

using namespace reference;

// This spills to the heap, and constant evaluation refuses a leak or a write out of bounds.
static_assert(sign_of(dyadic{1, 1000} + dyadic{-1, -1000} - dyadic{2, 999}) == -1);

TEST(Dyadic, MatchesFractions) {
  dice roll;
  for (int i = 0; i < 10'000; ++i) {
    const int reach = i % 3 == 0 ? 0 : i % 3 * 700 - 630;
    const dyadic a = roll.dyadic(i % 13, reach);
    const dyadic b = roll.dyadic(i % 11, reach);
    const exact x = exact_of(a);
    const exact y = exact_of(b);
    const std::array<std::pair<dyadic, exact>, 8> results{{{a + b, x + y},
                                                           {a - b, x - y},
                                                           {a * b, x * y},
                                                           {a + b - a, y},
                                                           {a * b - b * a, 0},
                                                           {-a, -x},
                                                           {abs(a), abs(x)},
                                                           {scaled<-3>(a), x / 8}}};
    for (const auto& [found, wanted] : results) {
      ASSERT_EQ(exact_of(found), wanted);
      ASSERT_EQ(sign_of(found), wanted.sign());
    }
  }
}

TEST(Dyadic, AssignsBetweenTheObjectAndTheHeap) {
  dice roll;
  dyadic kept;
  for (int i = 0; i < 1000; ++i) {
    dyadic next = roll.dyadic(20, 100);
    const exact wanted = exact_of(next);
    if (roll.one_in(2)) {
      kept = std::move(next);
    } else {
      kept = next;
    }
    const dyadic& itself = kept;
    kept = itself;
    ASSERT_EQ(exact_of(kept), wanted);
  }
}

TEST(Dyadic, TakesOtherNumbers) {
  const auto lowest = wide<64, 32>::from_raw(INT64_MIN);
  EXPECT_EQ(exact_of(dyadic{INT64_MIN, -3}), -two_to(60));
  EXPECT_EQ(exact_of(dyadic{one{}}), 1);
  EXPECT_EQ(exact_of(dyadic{lowest}), -two_to(31));
  EXPECT_EQ(exact_of(dyadic{square(square(lowest)) * lowest}), -two_to(155));
}

}  // namespace
}  // namespace graze::number
