// The fixed64 elementary functions, each beside the C library's for double on the same arguments.
#include <graze/scalar/elementary.hpp>

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstddef>
#include <random>
#include <vector>

namespace {

using graze::fixed64;

/// Too many for the branch predictor to learn, and few enough to stay in the cache.
constexpr std::size_t count = 1 << 14;

template <class S>
std::vector<S> arguments(double low, double high) {
  std::mt19937_64 random{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): runs must be comparable.
  std::vector<S> out;
  for (std::size_t i = 0; i <= count; ++i) {
    const double u = static_cast<double>(random() >> 11) * 0x1p-53;
    out.push_back(static_cast<S>(fixed64{low + (high - low) * u}));
  }
  return out;
}

/// One call an iteration.
template <class S, class F>
void add(const char* name, double low, double high, F f) {
  benchmark::RegisterBenchmark(name, [=](benchmark::State& state) {
    const std::vector<S> x = arguments<S>(low, high);
    std::size_t i = 0;
    for ([[maybe_unused]] auto pass : state) {
      benchmark::DoNotOptimize(f(x[i], x[i + 1]));
      i = (i + 1) % count;
    }
  });
}

[[maybe_unused]] const bool registered = [] {
  add<fixed64>("math/sqrt/fixed64", 0, 1e4, [](auto x, auto) { return graze::sqrt(x); });
  add<double>("math/sqrt/textbook", 0, 1e4, [](auto x, auto) { return std::sqrt(x); });
  add<fixed64>("math/sin/fixed64", -7, 7, [](auto x, auto) { return graze::sin(x); });
  add<double>("math/sin/textbook", -7, 7, [](auto x, auto) { return std::sin(x); });
  add<fixed64>("math/atan2/fixed64", -100, 100, [](auto y, auto x) { return graze::atan2(y, x); });
  add<double>("math/atan2/textbook", -100, 100, [](auto y, auto x) { return std::atan2(y, x); });
  return true;
}();

}  // namespace
