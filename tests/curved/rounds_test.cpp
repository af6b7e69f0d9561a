// No valid query is known to reach these failures, so the tests break the rounds' premises.
#include <graze/query/curved.hpp>

#include <gtest/gtest.h>

#include "query/common.hpp"

namespace graze::detail::curved {
namespace {

class Rounds : public testing::Test {
 protected:
  core<double, d3> drum_ = cylinder<double>{{0, 0, 0}, {0, 4, 0}, 3}.core();
  core<double, d3> on_cap_{layout::cloud, 1, {1, 4, 0}};
  core_pair<double, d3> touching_{&drum_, &on_cap_};
};

TEST_F(Rounds, FailOnAZeroThatWasPromisedNotToBe) {
  EXPECT_EQ(contact_of<double>({.cores = touching_, .depth_sign = 1}, true).error(),
            errc::not_converged);
  EXPECT_EQ(worked::error_of([&] { return measure_distance(touching_, false, rounding::nearest); }),
            errc::not_converged);
}

TEST_F(Rounds, FailOnAValueThatNeverSettles) {
  const auto restless = []<class T>(view<T>& seen, rounds&, readings& found) {
    found.add(seen.one * T{static_cast<double>(seen.bits)});
  };
  const auto read = [](reader<double>& numbers) -> result<double> {
    return numbers.length(0).value;
  };
  EXPECT_EQ(measure_pair<double>({.cores = touching_}, restless, false, read).error(),
            errc::not_converged);
}

}  // namespace
}  // namespace graze::detail::curved
