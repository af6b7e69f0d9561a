#include <graze/number/error.hpp>

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "support/outcome.hpp"

namespace graze {
namespace {

using reference::error_of;

TEST(Result, HoldsAValue) {
  const result<std::string> found{std::string{"abc"}};
  ASSERT_TRUE(found);
  EXPECT_EQ(found.error(), errc{});
  EXPECT_EQ(*found, "abc");
  EXPECT_EQ(found->size(), 3U);
  EXPECT_EQ(found.value_or("other"), "abc");
  EXPECT_EQ(*result<std::unique_ptr<int>>{std::make_unique<int>(7)}.value(), 7);
}

TEST(Result, RaisesItsErrorWhenRead) {
  const result<std::string> missing{errc::zero_size};
  ASSERT_FALSE(missing);
  EXPECT_EQ(missing.error(), errc::zero_size);
  EXPECT_EQ(missing.value_or("other"), "other");
  EXPECT_EQ(error_of([&] { return *missing; }), errc::zero_size);
  EXPECT_EQ(error_of([&] { return missing->size(); }), errc::zero_size);
  EXPECT_EQ(error_of([] { return result<int>{errc::not_unit}.value(); }), errc::not_unit);
}

TEST(Error, SaysItsName) {
  EXPECT_TRUE(std::string{error{errc::not_convex}.what()}.starts_with("not_convex: "));
}

}  // namespace
}  // namespace graze
