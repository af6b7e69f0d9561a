// The table's scenes, made by the installed generators, boundary search and shrinker.
#include "generate/scene.hpp"

#include "generate/drafts.hpp"
#include "generate/shapes.hpp"

#include <graze/testing/boundary.hpp>
#include <graze/testing/draw.hpp>
#include <graze/testing/resting.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>

namespace graze::harness {
namespace {

struct drafted_scene {
  gen::draft a;
  gen::draft b;
  gen::coords motion;
  gen::coords shift;
  gen::coords turn;
  /// Only if it is resting.
  gen::coords up{};

  [[nodiscard]] scene finished() const {
    return {value_of(a), value_of(b), value_of(motion), value_of(shift), value_of(turn)};
  }

  [[nodiscard]] gen::coords from_a_to_b(sampler& roll) const {
    return gen::between_landmarks(gen::places_of(a), gen::places_of(b), motion.size(), roll);
  }
};

std::span<const schema> straight_shapes(std::size_t dimension) {
  const auto& all = shape_schemas(dimension);
  return {all.begin(), std::ranges::find_if(all, [](const schema& x) { return x.traits.curved; })};
}

/// What a `posed` or an `expanded` may hold.
std::span<const schema> nested_shapes(const cell& pair, sampler& roll) {
  const auto straight = straight_shapes(pair.dimension);
  if (!pair.curved() || roll.one_in(2)) return straight;
  return std::span{shape_schemas(pair.dimension)}.subspan(straight.size());
}

drafted_scene draw_freely(const cell& pair, const gen::palette& from, const gen::palette& for_b,
                          const scalar& in) {
  const auto valid = [&](const gen::draft& x) { return is_valid(value_of(x), in, pair.dimension); };
  const auto shapes = nested_shapes(pair, from.roll());
  drafted_scene out{gen::drawer{from, valid, shapes}.in_place(*pair.a),
                    gen::drawer{for_b, valid, shapes}.in_place(*pair.b),
                    from.vector(pair.dimension), from.vector(pair.dimension), from.rotation()};
  if (from.style() == gen::spread::resting) {
    // It slides along the faces, or moves straight at them.
    static const std::array<schema, 2> motions{
        {{.type = schema::kind::vector, .size = 2, .key = "direction"},
         {.type = schema::kind::vector, .size = 3, .key = "direction"}}};
    const auto any = [&](const gen::draft& x) { return x.is(schema::kind::vector) || valid(x); };
    std::vector parts{out.a, out.b,
                      gen::drawer{from, any}.around_zero(motions.at(pair.dimension - 2))};
    out.up = gen::tilt(parts, from, any);
    std::tie(out.a, out.b, out.motion) = std::tie(parts[0], parts[1], parts[2].numbers);
  }
  // A random motion seldom hits anything thin.
  if (from.roll().one_in(2)) {
    const gen::exact overshoot = from.among({1, 2, 3});
    out.motion = from.numbers().held(gen::times(out.from_a_to_b(from.roll()), overshoot));
  }
  return out;
}

/// Moves b to where the decision turns false, or if it is resting to within a hair of that.
std::optional<scene> onto_boundary(const drafted_scene& start, const std::string& query,
                                   const gen::palette& from, const scalar& in) {
  const workshop& shop = in.shop(from.dimension());
  const value b = shop.build(value_of(start.b));
  request asked{query, value::list({shop.build(value_of(start.a)), b}), from.dimension()};
  gen::coords inside = gen::times(start.from_a_to_b(from.roll()), -1);
  if (query.starts_with("sweep")) {
    asked.args.items().insert(asked.args.items().begin() + 1, value_of(start.motion));
    inside = gen::plus(inside, start.motion, from.among({1, gen::exact{1} / 2}));
  }
  const auto placed = [&](const gen::coords& offset) {
    const auto there = gen::moved(start.b, offset, from.numbers());
    return there ? value_of(*there) : value{};
  };
  const auto holds = [&](const gen::coords& offset) -> std::optional<bool> {
    // Fixed point moves rigidly, so the shape need not be built again.
    value& there = asked.args.items().back();
    there = in.numbers.is_fixed() ? shop.translate(b, value_of(offset)) : placed(offset);
    if (there.is_null()) return {};
    try {
      return in.answer(asked).is_true();
    } catch (const input_error&) {
      return {};
    }
  };
  const auto offset = from.style() == gen::spread::resting
                          ? gen::resting_offset(inside, start.up, holds, from)
                          : gen::boundary_offset(inside, holds, gen::any_side(from.roll()), from);
  if (!offset) return {};
  scene out = start.finished();
  out.b = placed(*offset);
  if (out.b.is_null() || !is_valid(out.b, in, from.dimension())) return {};
  return out;
}

scene draw_scene(const cell& pair, regime style, const scalar& in, sampler& roll) {
  const gen::number_line numbers = number_line_of(in.numbers);
  const bool rests = style == regime::resting;
  if (!rests && style != regime::boundary) {
    const gen::palette from{testing::spreads.at(static_cast<std::size_t>(style)), numbers,
                            pair.dimension, roll};
    return draw_freely(pair, from, from, in).finished();
  }
  static constexpr std::array decisions{"intersects", "intersects",    "penetrates",
                                        "contains",   "sweep_touches", "sweep_penetrates"};
  // Not every pair has each boundary, and two planes meet almost wherever they are put.
  for (int attempt = 0;; ++attempt) {
    const std::string query = rests ? "intersects" : roll.pick(decisions);
    const gen::palette from{rests ? gen::spread::resting : gen::spread_for_boundary(roll), numbers,
                            pair.dimension, roll};
    drafted_scene start = draw_freely(pair, from, query == "contains" ? from.finer() : from, in);
    if (attempt == 20) return start.finished();
    if (auto found = onto_boundary(start, query, from, in)) return *found;
  }
}

/// A query's arguments as one record. Its shapes are its places.
schema record_of(std::vector<schema> parts) {
  schema out{.type = schema::kind::record, .parts = std::move(parts)};
  for (std::size_t i = 0; i < out.parts.size(); ++i) {
    schema& part = out.parts[i];
    part.key = std::to_string(i);
    part.moves = part.type >= schema::kind::list;
  }
  return out;
}

const schema& scene_schema(std::size_t dimension) {
  const auto of = [](std::size_t size) {
    const schema shape{.type = schema::kind::any_shape};
    const schema vector{.type = schema::kind::vector, .size = size};
    return record_of({shape, shape, vector, vector, {.type = schema::kind::rotation}});
  };
  static const std::array both{of(2), of(3)};
  return both.at(dimension - 2);
}

value listed(const scene& x) { return value::list({x.a, x.b, x.motion, x.shift, x.turn}); }
scene unlisted(const value& x) { return {x[0], x[1], x[2], x[3], x[4]}; }

/// The sequence refers to `type`.
rc::Seq<value> simpler_lists(const value& given, const schema& type, const scalar& in,
                             std::size_t dimension) {
  return rc::seq::map(gen::shrinks_of(draft_of(given, type, dimension), number_line_of(in.numbers)),
                      [](const gen::draft& x) { return value::list(value_of(x).items()); });
}

bool nests_properly(const value& shape, std::size_t dimension) {
  const bool twice_expanded =
      shape.text() == "expanded" && traits_of(shape["shape"], dimension).expanded;
  return traits_of(shape, dimension).frames <= 2 && !twice_expanded;
}

}  // namespace

std::vector<cell> pair_table(std::size_t dimension) {
  std::vector<cell> out;
  for (const schema& a : straight_shapes(dimension)) {
    for (const schema& b : straight_shapes(dimension)) out.push_back({&a, &b, dimension});
  }
  return out;
}

std::vector<cell> curved_pairs() {
  std::vector<cell> out;
  for (const schema& a : shape_schemas(3)) {
    for (const schema& b : shape_schemas(3)) {
      if (const cell pair{&a, &b, 3}; pair.curved()) out.push_back(pair);
    }
  }
  return out;
}

const char* name_of(regime style) {
  static constexpr std::array names{"uniform", "magnitudes", "ends",    "cluster",
                                    "lattice", "degenerate", "resting", "boundary"};
  return names.at(static_cast<std::size_t>(style));
}

rc::Gen<scene> scenes(const cell& pair, regime style, const scalar& in) {
  const auto draw = [pair, style, &in](sampler& roll) { return draw_scene(pair, style, in, roll); };
  return rc::gen::shrink(gen::sampled(draw), [n = pair.dimension, &in](const scene& given) {
    return rc::seq::filter(
        rc::seq::map(simpler_lists(listed(given), scene_schema(n), in, n), &unlisted),
        [&in](const scene& simpler) { return is_valid(simpler, in); });
  });
}

bool is_valid(const value& shape, const scalar& in, std::size_t dimension) {
  if (!nests_properly(shape, dimension)) return false;
  try {
    in.shop(dimension).build(shape);
    return true;
  } catch (const input_error&) {
    return false;
  }
}

bool is_valid(const scene& given, const scalar& in) {
  const value framed = value::record("posed")
                           .set("position", given.shift)
                           .set("rotation", given.turn)
                           .set("shape", value::record("point").set("at", given.shift));
  return is_valid(given.a, in, given.dimension()) && is_valid(given.b, in, given.dimension()) &&
         is_valid(framed, in, given.dimension());
}

std::optional<value> moved(const value& shape, const coords& offset, const format& numbers) {
  const std::size_t n = offset.size();
  const schema vector{.type = schema::kind::vector, .size = n};
  const auto out =
      gen::moved(draft_of(shape, shape_schema(shape.text(), n), n),
                 draft_of(value_of(offset), vector, n).numbers, number_line_of(numbers));
  if (!out) return {};
  return value_of(*out);
}

rc::Shrinkable<request> with_shrinks(const request& given, const scalar& in) {
  const auto type = std::make_shared<const schema>(record_of(in.overload_for(given).parameters));
  return rc::shrinkable::shrinkRecur(given, [type, &in](const request& x) {
    return rc::seq::map(simpler_lists(x.args, *type, in, x.dimension), [type, x](value args) {
      return request{x.query, std::move(args), x.dimension, x.general};
    });
  });
}

std::size_t complexity(const scene& given) {
  const schema& type = scene_schema(given.dimension());
  return gen::complexity(draft_of(listed(given), type, given.dimension()));
}

}  // namespace graze::harness
