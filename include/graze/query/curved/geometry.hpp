// A pair with a cylinder or cone in it, as the curved queries read it. They know no scalar, so a
// program compiles them once.
//
// Side 0, called A, is always curved; side 1 is B. With h for a support function, they overlap by
// F(n) = h_A(n) + h_B(-n) along a unit normal n, and by their radii more. Their depth is the least
// F, and where that is negative it is their distance.
#pragma once

#include <graze/number/arithmetic.hpp>
#include <graze/query/convex/erased_visitor.hpp>
#include <graze/query/convex/facets.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::curved {

using number::coarse;
using number::dyadic;
using number::tracked;
using number::tracked_fixed;
using number::tracked_quad;

template <class T>
using triple = number::column<T, 3>;

using exact_vector = ratio<triple<dyadic>, dyadic>;
using exact_length = ratio<dyadic, dyadic>;

inline exact_length operator+(const exact_length& x, const exact_length& y) {
  return {x.a * y.d + y.a * x.d, x.d * y.d};
}

inline exact_vector operator+(const exact_vector& p, const exact_vector& q) {
  if (sign_of(p.d - q.d) == 0) return {p.a + q.a, p.d};
  return {p.a * q.d + q.a * p.d, p.d * q.d};
}

inline exact_vector operator-(const exact_vector& p, const exact_vector& q) {
  return p + exact_vector{-q.a, q.d};
}

template <class T>
bool is_null(const triple<T>& v) {
  return sign_of(v.x) == 0 && sign_of(v.y) == 0 && sign_of(v.z) == 0;
}

inline bool is_null(const triple<coarse>& v) { return !(abs(v.x) + abs(v.y) + abs(v.z) > 0); }

enum class form : unsigned char { straight, cylinder, cone };

struct outline {
  form kind = form::straight;
  int vertices = 0;
  int directions = 0;
  bool has_lines = false;
  /// Each bit of a vertex's number adds an edge to vertex 0.
  bool is_box = false;
  /// Set for a solid hull, whose facets are triangles that close round it.
  const hull_links* hull = nullptr;
  /// Its own frame has a rotation.
  bool is_turned = false;

  /// Whether vertex i carries a disc.
  [[nodiscard]] bool has_rim(int i) const {
    return kind == form::cylinder || (kind == form::cone && i == 0);
  }
};

/// A vector to be read. Positions count from a point near A.
struct datum {
  enum kinds : unsigned char {
    vertex,  ///< Number i.
    edge,    ///< From vertex i to vertex or direction j.
    margin,  ///< The speculative one, as x.
    sizes,   ///< The discs' radius, the rounding radius, and the distance that counts as touching.
    motion,  ///< Of A.
    lean,    ///< Tie-breaking direction i.
    origin,  ///< The point that positions count from.
    lead,    ///< From the position of the side's own frame to that point.
    column,  ///< Axis i of that frame.
  };

  kinds what = vertex;
  int side = 0;
  int i = 0;
  int j = 0;
};

class approximate_pair;

/// With fewer vertices, reading them all is quicker than climbing a hull.
inline constexpr int climbed_from = 48;

struct any_vertex {
  bool operator()(int) const { return true; }
};

class geometry {
 public:
  std::array<outline, 2> sides{};
  /// Where exact values are made.
  number::arena* home = nullptr;

  geometry() = default;
  geometry(const geometry&) = delete;
  geometry& operator=(const geometry&) = delete;

  [[nodiscard]] const outline& operator[](int side) const {
    return sides[static_cast<std::size_t>(side)];
  }

  [[nodiscard]] virtual exact_vector exact(const datum& wanted) const = 0;

  /// Fills an approximation from the stored numbers, as a filter. False if that is not sharp
  /// enough.
  [[nodiscard]] virtual bool approximate(approximate_pair& approx) const = 0;
  /// Only where that succeeds.
  [[nodiscard]] virtual triple<coarse> rough(const datum& wanted) const = 0;
  /// False where the vector must be read exactly.
  virtual bool enclose(const datum& wanted, triple<tracked>& out) const = 0;
  virtual bool enclose(const datum& wanted, triple<tracked_fixed>& out) const = 0;
  virtual bool enclose(const datum& wanted, triple<tracked_quad>& out) const = 0;
  /// The vertex of a hull that is lowest along n, to within rounding. A large one is climbed from
  /// vertex `place`, which it moves, by steps that gain more than `slack`.
  [[nodiscard]] virtual triple<coarse> lowest(const triple<coarse>& n, int& place,
                                              double slack) const = 0;

  /// For a straight B. Each may offer more than there are, and says whether it was stopped.
  [[nodiscard]] virtual bool any_neighbour(int i, erased_test<int> visit) const = 0;
  [[nodiscard]] virtual bool any_facet(erased_test<facet, bool> visit) const = 0;

  /// As `any_neighbour` with no stop, but inlined for a hull or a box.
  template <std::invocable<int> Visit>
  void for_each_neighbour(int i, const Visit& visit) const {
    const hull_links* const hull = sides[1].hull;
    if (hull == nullptr && !sides[1].is_box) {
      const auto onward = [&](int j) {
        visit(j);
        return false;
      };
      static_cast<void>(any_neighbour(i, onward));
      return;
    }
    const auto at = static_cast<std::size_t>(i);
    const std::uint32_t end = hull != nullptr ? hull->first_neighbour[at + 1] : 3;
    for (std::uint32_t k = hull != nullptr ? hull->first_neighbour[at] : 0; k < end; ++k)
      visit(hull != nullptr ? static_cast<int>(hull->neighbours[k]) : i ^ 1 << k);
  }

  /// Only those whose ends both `qualify`.
  template <std::predicate<int, int> Visit, std::predicate<int> Qualify = any_vertex>
  [[nodiscard]] bool any_edge(const Visit& visit, const Qualify& qualify = {}) const {
    for (int i = 0; i < sides[1].vertices && !sides[1].has_lines; ++i) {
      const auto onward = [&](int j) { return j < i && qualify(j) && visit(i, j); };
      if (qualify(i) && any_neighbour(i, onward)) return true;
    }
    return false;
  }

 protected:
  ~geometry() = default;
};

}  // namespace GRAZE_PER_TARGET::detail::curved

GRAZE_PRECISE_END
