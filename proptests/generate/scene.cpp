#include "generate/scene.hpp"

#include "generate/palette.hpp"
#include "generate/shapes.hpp"
#include "reference/region.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

namespace graze::harness {
namespace {

/// A vertex of the core, or the middle of two or of all.
coords landmark(const region& shape, dice& roll) {
  coords vertex = roll.pick(shape.points);
  if (roll.one_in(3)) return vertex;
  if (roll.one_in(2)) return (vertex + roll.pick(shape.points)) * exact{1, 2};
  coords sum(vertex.size());
  for (const coords& p : shape.points) sum = sum + p;
  return sum * exact{1, shape.points.size()};
}

/// From a landmark of a to one of b.
coords between_landmarks(const scene& given, const palette& from) {
  const coords start = landmark(region_of(given.a, from.numbers()), from.roll());
  return landmark(region_of(given.b, from.numbers()), from.roll()) - start;
}

value draw_in_place(const schema& type, const palette& from, const scalar& in) {
  const value shape = draw_shape(type, from, in);
  const auto placed = moved(shape, from.origin(), from.numbers());
  return placed && is_valid(*placed, in, from.dimension()) ? *placed : shape;
}

scene draw_freely(const cell& pair, const palette& from, const palette& for_b, const scalar& in) {
  scene out{draw_in_place(*pair.a, from, in), draw_in_place(*pair.b, for_b, in),
            value_of(from.vector(pair.dimension)), value_of(from.vector(pair.dimension)),
            value_of(from.rotation())};
  // A random motion seldom hits anything thin.
  if (from.roll().one_in(2)) {
    const exact overshoot = from.roll().among({1, 2, 3});
    out.motion = value_of(from.held(between_landmarks(out, from) * overshoot));
  }
  return out;
}

/// Moves b along a line, and halves the stretch in which a decision turns false.
class boundary_search {
 public:
  boundary_search(scene start, std::string query, const palette& from, const scalar& in)
      : start_(std::move(start)), query_(std::move(query)), from_(&from), in_(&in) {}

  [[nodiscard]] std::optional<scene> run() const {
    dice& roll = from_->roll();
    coords inside = -between_landmarks(start_, *from_);
    if (moving()) inside = inside + coords_of(start_.motion) * roll.among({1, exact{1, 2}});
    auto yes = probe(inside);
    if (!yes || !yes->holds) return {};
    auto no = escape(*yes);
    if (!no) return {};
    for (int i = 0; i < std::min(from_->numbers().digits(), 64) + 8; ++i) {
      auto middle = probe((yes->offset + no->offset) * exact{1, 2});
      if (!middle) return {};
      if (middle->offset == yes->offset || middle->offset == no->offset) break;
      (middle->holds ? yes : no) = std::move(middle);
    }
    const auto chosen = roll.one_in(3)   ? no
                        : roll.one_in(3) ? probe(yes->offset * 2 - no->offset)
                                         : yes;
    if (!chosen) return {};
    scene out = start_;
    out.b = chosen->b;
    return out;
  }

 private:
  struct placement {
    coords offset;
    value b;
    bool holds;
  };

  [[nodiscard]] bool moving() const { return query_.starts_with("sweep"); }

  [[nodiscard]] std::optional<placement> probe(const coords& wanted) const {
    coords offset = from_->held(wanted);
    auto b = moved(start_.b, offset, from_->numbers());
    if (!b) return {};
    request asked{query_, value::list(), start_.dimension()};
    asked.args.items() =
        moving() ? std::vector{start_.a, start_.motion, *b} : std::vector{start_.a, *b};
    try {
      return placement{std::move(offset), std::move(*b), in_->answer(asked).is_true()};
    } catch (const input_error&) {
      return {};
    }
  }

  [[nodiscard]] std::optional<placement> escape(const placement& inside) const {
    for (int attempt = 0; attempt < 8; ++attempt) {
      coords away = from_->vector(start_.dimension()) * (1 + 2 * attempt);
      // Along one axis, a face can be reached exactly.
      if (from_->roll().one_in(2)) {
        away = axis_vector(away.size(), from_->roll().below(away.size())) * away[0];
      }
      if (auto found = probe(inside.offset + away); found && !found->holds) return found;
    }
    return {};
  }

  scene start_;
  std::string query_;
  const palette* from_;
  const scalar* in_;
};

scene draw_on_boundary(const cell& pair, const scalar& in, dice& roll) {
  static constexpr std::array decisions{"intersects", "intersects",    "penetrates",
                                        "contains",   "sweep_touches", "sweep_penetrates"};
  // Not every pair has each boundary, and two planes meet almost wherever they are put.
  for (int attempt = 0;; ++attempt) {
    const std::string query = roll.pick(decisions);
    const palette from{roll.one_in(3) ? spread::cluster : spread::lattice, in.numbers,
                       pair.dimension, roll};
    scene start = draw_freely(pair, from, query == "contains" ? from.finer() : from, in);
    if (attempt == 20) return start;
    if (auto found = boundary_search{std::move(start), query, from, in}.run()) return *found;
  }
}

}  // namespace

std::vector<cell> pair_table(std::size_t dimension) {
  std::vector<cell> out;
  for (const schema& a : shape_schemas(dimension)) {
    for (const schema& b : shape_schemas(dimension)) out.push_back({&a, &b, dimension});
  }
  return out;
}

const char* name_of(regime style) {
  static constexpr std::array names{"uniform", "magnitudes", "lattice", "boundary"};
  return names.at(static_cast<std::size_t>(style));
}

scene draw_scene(const cell& pair, regime style, const scalar& in, dice& roll) {
  if (style == regime::boundary) return draw_on_boundary(pair, in, roll);
  const spread kind = style == regime::uniform      ? spread::uniform
                      : style == regime::magnitudes ? spread::magnitudes
                                                    : spread::lattice;
  const palette from{kind, in.numbers, pair.dimension, roll};
  return draw_freely(pair, from, from, in);
}

}  // namespace graze::harness
