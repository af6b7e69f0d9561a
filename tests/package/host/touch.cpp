// Uses the general engine in two scalars, and at compile time.
#include <graze/rational.hpp>
//
#include <graze/graze.hpp>

template <graze::Scalar S>
constexpr bool is_one_apart() {
  using V = graze::vec<S, graze::d2>;
  const graze::triangle<S, graze::d2> sail{V{0, 0}, V{1, 0}, V{0, 1}};
  return distance(sail, translated(sail, V{2, 0})).value == S{1};
}

static_assert(is_one_apart<float>());

int main() { return is_one_apart<float>() && is_one_apart<graze::rational>() ? 0 : 1; }
