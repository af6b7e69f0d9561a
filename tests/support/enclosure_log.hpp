// Checks that enclosures hold the exact value, and that the check is sharp: for each operation some
// input must need over a quarter of the radius, so that a bound four times too small would fail.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>

#include "support/exact.hpp"

namespace graze::reference {

class enclosure_log {
 public:
  /// Added to the names that follow. A bound's parts are sharp only if each is tried alone.
  std::string variant;

  void expect_within(const std::string& operation, const exact& miss, const exact& radius) {
    expect_square_within(operation, miss * miss, radius);
  }

  void expect_between(const std::string& operation, const exact& low, const exact& truth,
                      const exact& high) {
    expect_within(operation, truth - (low + high) / 2, (high - low) / 2);
  }

  /// For a vector, whose miss is a length.
  void expect_square_within(const std::string& operation, const exact& miss_squared,
                            const exact& radius) {
    ASSERT_TRUE(radius >= 0 && miss_squared <= radius * radius) << operation << variant;
    double& most = needed_[operation + variant];
    if (radius > 0)
      most = std::max(most, std::sqrt(static_cast<double>(miss_squared / (radius * radius))));
  }

  /// `generous` names the bounds that no input is known to come so near to.
  void expect_sharp(const std::set<std::string>& generous = {}) const {
    EXPECT_FALSE(needed_.empty());
    for (const auto& [name, share] : needed_) {
      EXPECT_TRUE(share > 0.25 || generous.contains(name)) << name << " needed only " << share;
    }
  }

 private:
  std::map<std::string, double> needed_;
};

}  // namespace graze::reference
