// Prints shapes as C++ saves them, one a line: the dimension, the JSON, the bytes and the hash.
#include <graze/graze.hpp>
#include <graze/io/bytes.hpp>
#include <graze/io/hash.hpp>
#include <graze/io/json/writer.hpp>

#include <iostream>
#include <variant>
#include <vector>

#ifndef GAME_SCALAR
#define GAME_SCALAR fixed64
#endif

int main() {
  using namespace graze;
  using S = GAME_SCALAR;
  using P = vec<S, d2>;
  using V = vec<S, d3>;
  const auto print = []<class T>(const T& shape) {
    std::cout << dimension_of<T>::size << ' ' << to_json(shape) << ' ' << std::hex;
    for (const std::byte one : to_bytes(shape)) {
      std::cout << std::to_integer<int>(one >> 4) << std::to_integer<int>(one) % 16;
    }
    std::cout << std::dec << ' ' << state_hash(shape) << '\n';
  };
  const ball coin{P{S(0.1), S{-2}}, S{3}};
  const segment bar{P{0, 0}, P{4, 1}};
  const pose<S, d2> frame{P{1, 2}, rotation<S, d2>{S(0.5), S(0.25)}};
  using part = std::variant<ball<S, d2>, segment<S, d2>>;
  print(coin);
  print(one_way{posed{frame, expanded{bar, S(0.5)}}});
  print(polygon<S>{P{0, 0}, P{4, 0}, P{1, 1}, P{0, 4}});
  print(posed{frame, compound<part>{coin, bar}});
  print(dynamic_tree<part>{std::vector<part>{bar, coin}});
  print(cell_grid<S, d2>{{3, 2}, P{1, 1}});
  print(cylinder<S>{V{0, 0, 0}, V{0, 1, 0}, S(0.3)});
  print(height_field<S>{std::vector<S>{0, 1, 2, 3}, 2, P{1, 1}});
  print(
      triangle_mesh<S, d3>{std::vector{V{0, 0, 0}, V{1, 0, 0}, V{0, 0, 1}}, std::vector{0, 1, 2}});
}
