#include <graze/concepts/archetypes.hpp>
#include <graze/concepts/shape.hpp>

#include <memory>

namespace graze {
namespace {

using one_scalar = archetype::scalar<>;
using other_scalar = archetype::scalar<archetype::list<int, archetype::stage>>;
using bare = archetype::spatial<one_scalar, d3>;

template <shape_traits Traits>
using with = archetype::shape<one_scalar, d3, Traits>;

using simple = with<shape_traits{}>;
using one_frame = with<shape_traits{.frames = 1}>;
using two_frames = with<shape_traits{.frames = 2}>;
using three_frames = with<shape_traits{.frames = 3}>;
using like_ray = with<shape_traits{.bounded = false}>;
using like_plane = with<shape_traits{.bounded = false, .has_lines = true}>;
using grown = with<shape_traits{.expanded = true}>;

struct move_only : simple {
  std::unique_ptr<int> data;
};
struct wrong_traits : bare {
  [[maybe_unused]] static constexpr int traits = 0;
};

static_assert(Shape<simple> && Shape<two_frames> && Shape<like_plane>);
static_assert(!Shape<three_frames> && !Shape<move_only> && !Shape<wrong_traits>);
static_assert(!Shape<bare> && !Shape<archetype::vector<one_scalar, d3>> && !Shape<one_scalar>);

static_assert(BoundedShape<simple> && !BoundedShape<like_ray> && !BoundedShape<bare>);
static_assert(Posable<simple> && Posable<one_frame> && !Posable<two_frames> && !Posable<bare>);
struct pieces_with_room : bare {
  static constexpr bool has_posable_pieces = true;
};
struct pieces_without : bare {
  static constexpr bool has_posable_pieces = false;
};
static_assert(Posable<pieces_with_room> && !Posable<pieces_without>);
static_assert(Expandable<simple> && !Expandable<grown> && !Expandable<bare>);

static_assert(ShapePair<simple, like_plane> && ShapePair<like_plane, like_plane>);
static_assert(!ShapePair<simple, archetype::shape<one_scalar, d2>>);
static_assert(!ShapePair<simple, archetype::shape<other_scalar, d3>>);
static_assert(!ShapePair<simple, bare> && !ShapePair<bare, simple>);

static_assert(PointedPair<like_ray, like_plane> && PointedPair<like_plane, simple>);
static_assert(!PointedPair<like_plane, like_plane> && !PointedPair<simple, bare>);

struct no_fields : bare {
  [[maybe_unused]] static constexpr const char* name = "no_fields";
};
struct no_name : bare {
  [[maybe_unused]] static void fields() {}
};

static_assert(Described<archetype::described<one_scalar, d2>>);
static_assert(!Described<no_fields> && !Described<no_name> && !Described<simple>);

}  // namespace
}  // namespace graze
