// The manual's pair table, worked out from the concepts and overloads.
#include <boost/hana/for_each.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "common.hpp"

namespace graze::worked {
namespace {

template <class... T>
using types = boost::hana::basic_tuple<std::type_identity<T>...>;

template <class D, class... More>
using shapes =
    types<point<S, D>, segment<S, D>, ray<S, D>, triangle<S, D>, aabb<S, D>, obb<S, D>, ball<S, D>,
          capsule<S, D>, plane<S, D>, half_space<S, D>, centered_capsule<S, D>, convex<S, D>,
          frustum<S, D>, anchor<S, D>, posed<aabb<S, D>>, expanded<aabb<S, D>>, More...>;

template <class A, class B>
concept Everything = requires(const A a, const B b, const vec_of<A> motion) {
  intersects(a, b), penetrates(a, b), intersects_strict(a, b), contains(a, b), classify(a, b);
  distance(a, b), distance_squared(a, b), compare_distance(a, b, a, b);
  sweep(a, motion, b), sweep_strict(a, motion, b);
  sweep_touches(a, motion, b), sweep_penetrates(a, motion, b);
  contact(a, b), manifold(a, b), push_out(a, b), advance(a, motion, b),
      move_and_slide(a, motion, b);
};

template <class A, class B>
std::string cell() {
  static_assert(Everything<A, B>);
  constexpr bool closed = detail::HasClosedForm<false, A, B> || detail::HasClosedForm<false, B, A>;
  std::string out = closed ? "C" : "G";
  if (requires(const A a, const B b) { raycast(a, b), interval(a, b); }) {
    out += requires(const A a, const B b) { detail::closed_cast(a, b); } ? "R" : "r";
  }
  if (!requires(const A a, const B b) { closest_points(a, b); }) out += "*";
  return out;
}

/// Columns stop at the last shape that has a closed form; the rest are alike. Shapes whose rows are
/// the same share one.
template <class List>
std::string table_of(List list) {
  constexpr int columns = 11;
  const auto cells = [&](const auto& text) {
    std::string out;
    int column = 0;
    boost::hana::for_each(list, [&](auto b) {
      if (column++ < columns) out += " " + text(b, column == columns) + " |";
    });
    return out + "\n";
  };
  using row = std::pair<std::string, std::string>;
  std::vector<row> rows;
  boost::hana::for_each(list, [&](auto a) {
    using A = typename decltype(a)::type;
    const auto own = cells([](auto b, bool) { return cell<A, typename decltype(b)::type>(); });
    const auto same = std::ranges::find(rows, own, &row::second);
    if (same == rows.end()) {
      rows.emplace_back(A::name, own);
    } else {
      same->first += std::string{", "} + A::name;
    }
  });
  std::string out = "| a, b |" + cells([](auto b, bool last) -> std::string {
                      return last ? "others" : decltype(b)::type::name;
                    });
  for (int column = 0; column <= columns; ++column) out += "|---";
  out += "|\n";
  for (const auto& [names, own] : rows) out.append("| ").append(names).append(" |").append(own);
  return out;
}

TEST(PairTable, TheManualHasTheTrueOne) {
  std::ostringstream manual;
  manual << std::ifstream{GRAZE_SOURCE_DIR "/docs/reference/pairs.md"}.rdbuf();
  for (const std::string& table :
       {table_of(shapes<d2>{}), table_of(shapes<d3, prism<S>, cylinder<S>, cone<S>>{})}) {
    EXPECT_NE(manual.str().find(table), std::string::npos) << table;
  }
}

}  // namespace
}  // namespace graze::worked
