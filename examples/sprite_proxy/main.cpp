// Covers a sprite's opaque texels with a few boxes, which fit it much better than one does.
#include <graze/io/svg.hpp>
#include <graze/query/proxy.hpp>
#include <graze/scalar/fixed_text.hpp>
#include <graze/shape/proxy_packer.hpp>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <vector>

using namespace graze;
using S = fixed64;

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: sprite_proxy SPRITE.png [PICTURE.svg]\n";
    return 2;
  }
  int columns = 0, rows = 0;
  stbi_uc* const rgba = stbi_load(argv[1], &columns, &rows, nullptr, 4);
  if (rgba == nullptr) {
    std::cerr << argv[1] << ": " << stbi_failure_reason() << '\n';
    return 1;
  }
  // An image's first row is its top, and here y is up.
  const auto width = static_cast<std::size_t>(columns), height = static_cast<std::size_t>(rows);
  std::vector<std::uint8_t> alpha(width * height);
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    alpha[i] = rgba[4 * ((height - 1 - i / width) * width + i % width) + 3];
  }
  stbi_image_free(rgba);

  constexpr std::uint8_t faint = 127;
  const proxy<S> cover = pack_proxy<S>({alpha, width, height}, faint, 8);

  std::vector<aabb<S, d2>> opaque;
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (alpha[i] <= faint) continue;
    const auto texel = aabb<S, d2>::from_corner_and_size({i % width, i / width}, {1, 1});
    assert(intersects_strict(cover, texel));
    opaque.push_back(texel);
  }
  std::cout << opaque.size() << " of " << alpha.size() << " texels are opaque, and "
            << cover.boxes().size() << " boxes cover " << area(cover).value << '\n';

  svg_picture picture{{.height = 320}};
  picture.add(opaque, {.stroke = "none", .fill = "gray", .fill_opacity = 0.6});
  picture.add(cover, {.stroke = "crimson", .fill_opacity = 0.1});
  if (argc > 2) std::ofstream{argv[2]} << picture;
}
