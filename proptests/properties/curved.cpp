#include "properties/curved.hpp"

#include "properties/requests.hpp"
#include "properties/witness.hpp"
#include "reference/curved/pair.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <string>

namespace graze::harness {
namespace {

/// The binary exponents of a scene's lengths, and the widest spread within one of its directions.
struct exponents {
  std::set<long> lengths;
  long of_directions = 0;

  [[nodiscard]] long spread() const {
    return (lengths.empty() ? 0 : *lengths.rbegin() - *lengths.begin()) + of_directions;
  }

  void add(const value& tree) {
    if (tree.is(value::kind::number) && tree.number() != 0) {
      lengths.insert(binary_exponent(tree.number()));
    }
    static const std::set<std::string> directions{"rotation", "axis", "normal", "direction"};
    for (std::size_t i = 0; i < tree.size(); ++i) {
      exponents own;
      (tree.is(value::kind::record) && directions.contains(tree.key(i)) ? own : *this).add(tree[i]);
      of_directions = std::max(of_directions, own.spread());
    }
  }
};

/// Enough to resolve an anchor of the scene's smallest part, and more.
long bits_for(const scene& given, const format& numbers) {
  exponents seen;
  seen.add(value::list({given.a, given.b, given.motion}));
  const exact extent =
      std::max(region_of(given.a, numbers).extent(), region_of(given.b, numbers).extent());
  seen.add(value::number(extent));
  const long wanted = numbers.is_fixed() ? binary_exponent(extent) - 2 * numbers.least_exponent()
                      : numbers.is_floating() ? seen.spread() + 2L * numbers.digits()
                                              : seen.spread() + numbers.digits();
  return 6 * std::max(wanted + 24, 128L);
}

/// A scalar with a grid must give the rounding of the middle itself.
estimate pinned(const estimate& x, const format& numbers) {
  return numbers.holds_fractions() && x.middle != 0 ? x : estimate{x.middle};
}

bool is_value(const value& answer, const estimate& x, const format& numbers) {
  return is_rounded(answer, pinned(x, numbers), numbers);
}

bool is_place(const value& answer, const curved::place& x, const format& numbers) {
  curved::place parts = x;
  for (estimate& part : parts) part = pinned(part, numbers);
  return is_rounded_point(answer, parts, numbers);
}

estimate times(const estimate& x, const exact& factor) {
  return {x.middle * factor, x.error * abs(factor)};
}

/// Whether the answer has both points, or rightly refuses one.
bool is_point_pair(const value& answer, const std::array<curved::place, 2>& truth,
                   bool (*matches)(const value&, const curved::place&, const format&),
                   const format& numbers) {
  if (answer.is_error())
    return matches(answer, truth[0], numbers) || matches(answer, truth[1], numbers);
  return matches(answer["on_a"], truth[0], numbers) && matches(answer["on_b"], truth[1], numbers);
}

void check_curved_comparisons(const trial& run, const scene& given, const curved::pair& truth,
                              const exact& limit) {
  constexpr std::string_view rule = "the reference orders the distances otherwise";
  const int beyond = -truth.depth_sign(limit);
  require_answer(run.ask("compare_distance", {given.a, given.b, value::number(limit)}),
                 value::number(limit == 0 ? std::max(beyond, 0) : beyond), rule);
  // Along a rim's tangent, a nudge changes the distance only by its square or its fourth power.
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const value c = rival_of(given, run.in(), axis);
    const int order =
        truth.compare_distance({region_of(given.a, run.numbers()), region_of(c, run.numbers())});
    if (axis == 0) {
      require_answer(run.ask("compare_distance", {c, given.a, given.b, given.a}),
                     value::number(-order), rule);
    }
    require_answer(run.ask("compare_distance", {given.a, given.b, c}), value::number(order), rule);
  }
}

void check_nearest_to(const trial& run, const value& shape, const value& to) {
  const format& numbers = run.numbers();
  const coords p = to.is(value::kind::list) ? coords_of(to) : place_of(to, numbers);
  const curved::pair truth{region_of(shape, numbers), {{p}}};
  const curved::place nearest =
      truth.depth_sign() >= 0 ? step_along(p, p, 0) : truth.contact_for(coords(3)).on_a;
  const reply point = run.ask("closest_point", {shape, to});
  require(is_place(point.answer, nearest, numbers), not_rounded, point);
  const reply anchor = run.ask("closest_anchor", {shape, to});
  require(is_anchor_for(anchor.answer, nearest, numbers), not_rounded, anchor);
}

void check_nearest_pair(const trial& run, const scene& given, const curved::pair& truth,
                        const curved::contact& apart) {
  const format& numbers = run.numbers();
  const reply points = run.ask("closest_points", {given.a, given.b});
  const reply anchors = run.ask("closest_anchors", {given.a, given.b});
  const auto are_at = [&](const curved::place& on_a, const curved::place& on_b) {
    return is_point_pair(points.answer, {on_a, on_b}, is_place, numbers) &&
           is_point_pair(anchors.answer, {on_a, on_b}, is_anchor_for, numbers);
  };
  if (truth.depth_sign() <= 0) {
    return require(are_at(apart.on_a, apart.on_b), not_rounded, points, anchors);
  }
  const std::vector<curved::place> common = truth.common_points();
  require(common.empty() ||
              std::ranges::any_of(common, [&](const curved::place& p) { return are_at(p, p); }),
          "that is not the common point that the rules choose", points, anchors);
  if (points.answer.is_error()) return;
  const coords p = coords_of(points["on_a"]);
  require(points["on_a"] == points["on_b"] && lies_on(p, region_of(given.a, numbers), numbers) &&
              lies_on(p, region_of(given.b, numbers), numbers),
          "that is no common point", points);
}

void check_impact(const reply& got, const std::optional<curved::impact>& truth,
                  const format& numbers) {
  require(got.missed() != truth.has_value(), differs, got);
  if (!truth) return;
  require(got["started_inside"].is_true() == truth->started_inside, differs, got);
  require(
      is_value(got["t"], truth->t, numbers) && got["saturated"].is_true() == got["t"].saturated(),
      "t is not the first moment, rounded", got);
  if (truth->started_inside) {
    return require(got["normal"].is_null(), "from inside there is no normal", got);
  }
  require(is_place(got["normal"], truth->normal, numbers), "another normal is more opposed", got);
  require(is_place(got["point"].is_null() ? value::error("out_of_range") : got["point"],
                   truth->point, numbers),
          "the point is not the reference's, rounded", got);
}

void check_curved_path(const trial& run, const scene& given, const region& b) {
  const format& numbers = run.numbers();
  const bool is_ray = given.a.text() == "ray";
  const coords start = coords_of(given.a[0]);
  const coords motion = is_ray ? coords_of(given.a[1]) : coords_of(given.a[1]) - start;
  const curved::pair truth{{{start}}, b};
  const auto hit = truth.cast(motion, is_ray ? std::nullopt : std::optional<exact>{1}, false);
  check_impact(run.ask("raycast", {given.a, given.b}), hit, numbers);

  const bool scales = !is_ray && given.shift[0].number() > 0;
  const exact total = scales ? given.shift[0].number() : 1;
  const reply got = scales ? run.ask("interval", {given.a, given.b, given.shift[0]})
                           : run.ask("interval", {given.a, given.b});
  require(got.missed() != hit.has_value(), differs, got);
  if (!hit) return;
  const bool ends_inside = !is_ray && reference::intersects(b, {{start + motion}});
  const bool endless = is_ray && is_zero(motion);
  require(got["starts_inside"].is_true() == hit->started_inside &&
              got["ends_inside"].is_true() == ends_inside && got["endless"].is_true() == endless,
          differs, got);
  const estimate exit = ends_inside ? estimate{1} : endless ? hit->t : truth.parting_time(motion);
  require(is_value(got["enter"], times(hit->t, total), numbers) &&
              is_value(got["exit"], times(exit, total), numbers),
          "the ends are not the first and last moments, rounded", got);
}

void check_depth_and_normal(const reply& got, const curved::contact& truth, const format& numbers) {
  require(got.answer.find("depth") != nullptr, "they are near enough, and a move parts them", got);
  const value* mark = got.answer.find("saturated");
  require(is_value(got["depth"], truth.depth, numbers) &&
              (mark == nullptr || mark->is_true() == got["depth"].saturated()),
          "the depth is not the reference's, rounded", got);
  require(is_place(got["normal"], truth.normal, numbers),
          "the normal is not the reference's, rounded", got);
}

void check_curved_manifold(const reply& got, const scene& given, const curved::contact& truth,
                           const exact& margin, const format& numbers) {
  if (got.answer.is_error("out_of_range") && may_lack_anchors(given, numbers)) return;
  check_depth_and_normal(got, truth, numbers);
  const auto& points = got["points"].items();
  require(points.size() >= truth.least_points && points.size() <= 4,
          "there should be from " + std::to_string(truth.least_points) + " to 4 points", got);
  check_manifold_points(got, region_of(given.a, numbers), region_of(given.b, numbers), margin,
                        numbers);
}

}  // namespace

bool is_curved(const scene& given, const format& numbers) {
  return region_of(given.a, numbers).curved() || region_of(given.b, numbers).curved();
}

void check_with_enough_bits(property check, const trial& run, const scene& given) {
  const long least = bits_for(given, run.numbers());
  for (long bits = least;; bits *= 2) {
    const curved::precision working{bits};
    const bool is_last = bits == 8 * least;
    try {
      return check(run, given);
    } catch (const violation&) {
      if (is_last) throw;
    } catch (const curved::uncertified& doubt) {
      if (is_last) require(false, doubt.what(), run.ask("sweep", {given.a, given.motion, given.b}));
    }
  }
}

void check_curved_distances(const trial& run, const scene& given) {
  const format& numbers = run.numbers();
  const curved::pair truth{region_of(given.a, numbers), region_of(given.b, numbers)};
  const curved::contact nearest = truth.contact_for(coords(3));
  const bool apart = truth.depth_sign() < 0;
  const reply length = run.ask("distance", {given.a, given.b});
  require(is_value(length.answer, apart ? times(nearest.depth, -1) : estimate{}, numbers),
          not_rounded, length);
  const reply squared = run.ask("distance_squared", {given.a, given.b});
  require(is_value(squared.answer, apart ? nearest.squared : estimate{}, numbers), not_rounded,
          squared);
  check_curved_comparisons(run, given, truth, length.answer.number());
  check_nearest_pair(run, given, truth, nearest);
  if (!region_of(given.a, numbers).curved()) return;
  check_nearest_to(run, given.a, place_for(given));
}

void check_curved_casts(const trial& run, const scene& given) {
  const region b = region_of(given.b, run.numbers());
  const curved::pair truth{region_of(given.a, run.numbers()), b};
  const std::vector args{given.a, given.motion, given.b};
  for (const bool strict : {false, true}) {
    const auto hit = truth.cast(coords_of(given.motion), 1, strict);
    check_impact(run.ask(strict ? "sweep_strict" : "sweep", args), hit, run.numbers());
    require_answer(run.ask(strict ? "sweep_penetrates" : "sweep_touches", args),
                   value::flag(hit.has_value()), differs);
  }
  if (given.a.text() == "ray" || given.a.text() == "segment") check_curved_path(run, given, b);
}

void check_curved_contacts(const trial& run, const scene& given) {
  const format& numbers = run.numbers();
  const curved::pair truth{region_of(given.a, numbers), region_of(given.b, numbers)};
  for (const bool prefers : {false, true}) {
    std::vector args{given.a, given.b};
    if (prefers) args.push_back(given.motion);
    const reply whole = run.ask("contact", args);
    const reply spread = run.ask("manifold", args);
    const reply bare = run.ask("separation", args);
    if (truth.depth_sign() < 0) {
      require(whole.missed() && spread.missed() && bare.missed(), "they are apart", whole, spread,
              bare);
      continue;
    }
    const curved::contact met = truth.contact_for(coords_of(given.motion) * (prefers ? 1 : 0));
    check_depth_and_normal(bare, met, numbers);
    if (!whole.answer.is_error()) check_depth_and_normal(whole, met, numbers);
    require(is_point_pair(whole.answer, {met.on_a, met.on_b}, is_anchor_for, numbers),
            "the witnesses are not the reference's", whole);
    check_curved_manifold(spread, given, met, 0, numbers);
  }
}

void check_curved_margins(const trial& run, const scene& given) {
  const format& numbers = run.numbers();
  const curved::pair truth{region_of(given.a, numbers), region_of(given.b, numbers)};
  for (const exact& margin : margins_for(run, given)) {
    const reply got = run.ask("manifold", {given.a, given.b, value::number(margin)});
    if (truth.depth_sign(margin) < 0) {
      require(got.missed(), "they are more than the margin apart", got);
    } else {
      check_curved_manifold(got, given, truth.contact_for(coords(3)), margin, numbers);
    }
  }
}

}  // namespace graze::harness
