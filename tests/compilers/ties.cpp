// Ties and near-ties that a filter gets wrong if it loses a zero's sign or has its sums regrouped.
// It is built under several compilers' macros and options, and exits with 0.
#include <graze/query/intersects.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

using namespace graze;

void expect(bool holds, const char* what, int which) {
  if (holds) return;
  std::printf("wrong: %s, case %d\n", what, which);
  std::fflush(stdout);
  std::_Exit(1);
}

/// So that nothing is worked out at compile time.
int hidden(int x) {
  const volatile int copy = x;
  return copy;
}

template <Scalar S>
void segments_share_an_end() {
  using V = vec<S, d2>;
  for (int code = 0; code < 25 * 25 * 25; ++code) {
    const auto at = [&](int place) {
      return V{S(hidden(code / place % 5 - 2)), S(hidden(code / place / 5 % 5 - 2))};
    };
    expect(intersects(segment{at(1), at(25)}, segment{at(1), at(625)}), "segments", code);
  }
}

template <Scalar S>
void balls_miss_by_a_hair(int halvings) {
  using V = vec<S, d3>;
  const S one = S(hidden(1));
  const ball home{V{}, one};
  const ball touching{V{one + one, S{0}, S{0}}, one};
  expect(intersects(home, touching) && !penetrates(home, touching), "touching balls", 0);
  S hair = one;
  for (int i = 0; i < halvings; ++i) {
    hair = hair / S{2};
    expect(!intersects(home, ball{V{one + one, hair, S{0}}, one}), "balls", i);
  }
}

template <Scalar S>
void check(int halvings) {
  segments_share_an_end<S>();
  balls_miss_by_a_hair<S>(halvings);
}

}  // namespace

int main() {
  check<fixed64>(32);
  check<float>(120);
  check<double>(1000);
}
