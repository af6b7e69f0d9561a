// SVG's text: numbers, escapes and paths, in pixels.
#pragma once

#include <graze/io/quoted.hpp>
#include <graze/io/svg/figure.hpp>
#include <graze/shape/hull/loop.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace GRAZE_PER_TARGET::detail::svg {

using pixel = vec<double, d2>;

/// In hundredths, and small enough that a turn between three points fits 64 bits.
inline std::int64_t hundredths(double x) {
  constexpr double limit = 1e7;
  return is_finite(x) ? std::llround(std::clamp(x, -limit, limit) * 100) : 0;
}

/// To two decimals, in no locale.
inline std::string text_of(double x) {
  const std::int64_t size = std::abs(hundredths(x));
  std::string out = (hundredths(x) < 0 ? "-" : "") + std::to_string(size / 100);
  if (size % 100 != 0) out += {'.', static_cast<char>('0' + size / 10 % 10)};
  if (size % 10 != 0) out += static_cast<char>('0' + size % 10);
  return out;
}

inline std::string text_of(const pixel& p) { return text_of(p.x) + ' ' + text_of(p.y); }

/// What XML cannot hold, such as a control character or a stray byte, becomes U+FFFD.
inline std::string escaped(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t size = io::character_size(text);
    const std::string_view c = text.substr(0, std::max<std::size_t>(size, 1));
    text.remove_prefix(c.size());
    if (c == "<" || c == ">" || c == "&" || c == "\"" || c == "'" || c == "\t" || c == "\n") {
      out += "&#" + std::to_string(int{c[0]}) + ';';
    } else if (size == 0 || c < " " || c == "\xEF\xBF\xBE" || c == "\xEF\xBF\xBF") {
      out += "\xEF\xBF\xBD";
    } else {
      out += c;
    }
  }
  return out;
}

inline std::string attribute(std::string_view name, std::string_view value) {
  return ' ' + std::string{name} + "=\"" + escaped(value) + '"';
}

inline std::string line_path(const std::vector<pixel>& points) {
  std::string out;
  for (const pixel& p : points) out += (out.empty() ? 'M' : 'L') + text_of(p);
  return out;
}

/// The corners of the hull, clockwise on the page.
inline std::vector<pixel> hull_of(const std::vector<pixel>& points) {
  std::vector<std::pair<std::int64_t, std::int64_t>> grid;
  for (const pixel& p : points) grid.emplace_back(hundredths(p.x), hundredths(p.y));
  std::ranges::sort(grid);
  grid.erase(std::unique(grid.begin(), grid.end()), grid.end());
  index_list order(grid.size());
  std::iota(order.begin(), order.end(), 0U);
  const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return (grid[b].first - grid[a].first) * (grid[c].second - grid[a].second) -
           (grid[b].second - grid[a].second) * (grid[c].first - grid[a].first);
  };
  std::vector<pixel> out;
  for (const std::uint32_t i : boundary_loop(order, turn)) {
    out.push_back(pixel{static_cast<double>(grid[i].first), static_cast<double>(grid[i].second)} /
                  100);
  }
  return out;
}

/// The outline of the points within `radius` of a hull.
inline std::string rounded_path(const std::vector<pixel>& hull, double radius) {
  if (hundredths(radius) == 0) return line_path(hull) + 'Z';
  const std::size_t count = hull.size();
  const auto outward = [&](std::size_t i) {
    if (count == 1) return pixel{i == 0 ? radius : -radius, 0};
    const pixel along = unit(hull[(i + 1) % count] - hull[i % count]);
    return pixel{along.y, -along.x} * radius;
  };
  const std::string arc = 'A' + text_of(pixel{radius, radius}) + " 0 0 1 ";
  std::string out = 'M' + text_of(hull[0] + outward(0));
  const std::size_t sides = std::max<std::size_t>(count, 2);
  for (std::size_t i = 0; i < sides; ++i) {
    const pixel& corner = hull[(i + 1) % count];
    const pixel from = outward(i);
    const pixel to = outward((i + 1) % sides);
    if (count > 1) out += 'L' + text_of(corner + from);
    // In two, since rounding the ends of a half circle moves its centre far.
    if (inner(from, to) < 0) {
      out += arc + text_of(corner + unit(pixel{to.y - from.y, from.x - to.x}) * radius);
    }
    out += arc + text_of(corner + to);
  }
  return out + 'Z';
}

inline std::string arrow_path(const pixel& from, const pixel& to) {
  const pixel back = unit(from - to) * 8;
  const pixel side = pixel{back.y, -back.x} * 0.4;
  return line_path({from, to}) + line_path({to + back + side, to, to + back - side});
}

}  // namespace GRAZE_PER_TARGET::detail::svg
