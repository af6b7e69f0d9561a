#include <graze/concepts/archetypes.hpp>
#include <graze/concepts/vector.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>

namespace graze {
namespace {

using one_scalar = archetype::scalar<>;
using other_scalar = archetype::scalar<archetype::list<int, archetype::stage>>;
using flat = archetype::vector<one_scalar, d2>;
using solid = archetype::vector<one_scalar, d3>;

struct lookalike {
  [[maybe_unused]] static constexpr std::size_t size = 3;
};
struct derived : d3 {};

static_assert(Dimension<d2> && d2::size == 2 && Dimension<d3> && d3::size == 3);
static_assert(!Dimension<int> && !Dimension<std::integral_constant<std::size_t, 3>>);
static_assert(!Dimension<lookalike> && !Dimension<derived> && !Dimension<const d3>);

/// Has x and y only.
template <class S, class D, class X = S, class Y = S>
struct pair {
  using scalar = S;
  using dimension = D;
  X x;
  Y y;
};
struct unnamed {
  one_scalar x, y;
};
struct with_getters : archetype::spatial<one_scalar, d2> {
  one_scalar x();
  one_scalar y();
};
struct odd_z : pair<one_scalar, d3> {
  other_scalar z;
};

static_assert(Spatial<archetype::spatial<one_scalar, d2>> && Spatial<flat>);
static_assert(std::same_as<scalar_of<solid>, one_scalar> && std::same_as<dimension_of<solid>, d3>);
static_assert(!Spatial<one_scalar> && !Spatial<d2> && !Spatial<unnamed>);
static_assert(!Spatial<pair<int, d2>> && !Spatial<pair<one_scalar, lookalike>>);

static_assert(Vector<flat> && Vector<solid> && Vector<pair<one_scalar, d2>>);
static_assert(!Vector<pair<one_scalar, d3>> && !Vector<odd_z>);
static_assert(!Vector<pair<one_scalar, d2, other_scalar>>);
static_assert(!Vector<pair<one_scalar, d2, one_scalar, other_scalar>>);
static_assert(!Vector<pair<int, d2>> && !Vector<unnamed> && !Vector<with_getters>);
static_assert(!Vector<std::array<one_scalar, 2>> && !Vector<archetype::shape<one_scalar, d2>>);

using other_flat = archetype::vector<other_scalar, d2>;
static_assert(SameSpace<flat, archetype::shape<one_scalar, d2>>);
static_assert(SameScalar<flat, solid> && !SameDimension<flat, solid> && !SameSpace<flat, solid>);
static_assert(SameDimension<flat, other_flat> && !SameScalar<flat, other_flat>);
static_assert(!SameSpace<flat, other_flat> && !SameSpace<flat, int>);

}  // namespace
}  // namespace graze
