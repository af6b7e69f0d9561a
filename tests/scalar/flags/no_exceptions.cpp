// Built with -fno-exceptions.
#include <graze/linear/orientation.hpp>
#include <graze/scalar/cast.hpp>

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>

#ifdef __cpp_exceptions
#error "this file needs -fno-exceptions"
#endif

namespace graze {
namespace {

void exit_with_code(errc code) { std::_Exit(static_cast<int>(code)); }
void carry_on(errc) {}

void divide_by_zero_with(error_handler handler) {
  set_error_handler(handler);
  static_cast<void>(fixed64{1} / 0);
}

TEST(ErrorHandler, GetsTheCode) {
  EXPECT_EXIT(divide_by_zero_with(exit_with_code),
              testing::ExitedWithCode(static_cast<int>(errc::division_by_zero)), "");
}

TEST(ErrorHandler, PrintsAndAbortsByDefault) {
  EXPECT_EXIT(divide_by_zero_with(nullptr), testing::KilledBySignal(SIGABRT),
              "graze: division_by_zero");
}

TEST(ErrorHandler, CannotResume) {
  EXPECT_EXIT(divide_by_zero_with(carry_on), testing::KilledBySignal(SIGABRT), "");
}

TEST(ErrorHandler, IsNotCalledByTryForms) {
  const error_handler before = set_error_handler(exit_with_code);
  EXPECT_EQ(try_scalar_cast<fixed32>(1e9).error(), errc::out_of_range);
  EXPECT_EQ(set_error_handler(before), &exit_with_code);
}

}  // namespace
}  // namespace graze
