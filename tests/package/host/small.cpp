// Quick to compile, yet it needs both of graze's header trees, Boost and C++20.
#include <graze/scalar/fixed.hpp>
#include <graze/shape/ball.hpp>
#include <graze/shape/translated.hpp>

int main() {
  const graze::ball<graze::fixed64, graze::d2> coin{{1, 2}, 3};
  return translated(coin, {4, 0}).center().x == 5 ? 0 : 1;
}
