// Sweeps of shapes that turn or deform, against the reference's decisions about the exact shapes at
// exact times. Those know nothing of features or roots.
#include "generate/shapes.hpp"
#include "properties/properties.hpp"
#include "properties/requests.hpp"
#include "reference/relations.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <utility>

namespace graze::harness {
namespace {

bool is_sweepable(const value& shape) {
  if (const value* inner = shape.find("shape")) return is_sweepable(*inner);
  return shape.text() != "ray" && shape.text() != "frustum" && shape.text() != "anchor";
}

exact taxicab_length(const coords& v) {
  exact sum;
  for (const exact& x : v) sum += abs(x);
  return sum;
}

value blended(value from, const value& to, const exact& t) {
  if (from.is(value::kind::number)) {
    return value::number(from.number() + (to.number() - from.number()) * t);
  }
  for (std::size_t i = 0; i < from.size(); ++i) from[i] = blended(from[i], to[i], t);
  return from;
}

/// The sum of the changes in all its numbers but those of a rotation.
exact travel_between(const value& from, const value& to) {
  if (from.is(value::kind::number)) return abs(to.number() - from.number());
  exact sum;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (!from.is(value::kind::record) || from.key(i) != "rotation") {
      sum += travel_between(from[i], to[i]);
    }
  }
  return sum;
}

struct two_states {
  value start;
  value end;

  [[nodiscard]] bool has_frame() const { return start.find("rotation") != nullptr; }

  /// The last quaternion, the shorter way round.
  [[nodiscard]] coords last_turn() const {
    const coords last = coords_of(end["rotation"]);
    return dot(coords_of(start["rotation"]), last) < 0 ? -last : last;
  }

  [[nodiscard]] region at(const exact& t, const format& numbers) const {
    value last = end;
    if (has_frame()) last.set("rotation", value_of(last_turn()));
    return region_of(blended(start, last, t), numbers);
  }

  /// No less than the speed of its points that are within `extent` of zero on each axis.
  [[nodiscard]] exact top_speed(const exact& extent) const {
    exact travel = travel_between(start, end);
    if (!has_frame()) return travel;
    const coords first = coords_of(start["rotation"]), last = last_turn();
    const coords pivot = coords_of(start[start.text() == "posed" ? "position" : "center"]);
    // The quaternion is never shorter than a third of this.
    const exact norm = std::min(taxicab_length(first), taxicab_length(last));
    const exact arm = 3 * extent + taxicab_length(pivot) + travel;
    return travel + 6 * taxicab_length(last - first) / norm * arm;
  }
};

/// Corners go to one another's places, and any other shape turns, about zero if it has no frame.
two_states set_in_motion(const value& shape, const coords& motion, const value& turn,
                         const scalar& in) {
  two_states out{shape, shape};
  const bool deforms = shape.find("a") != nullptr;
  if (!deforms && !out.has_frame() && shape.text() != "point" && shape.text() != "ball") {
    out.start = value::record("posed")
                    .set("position", value_of(motion * 0))
                    .set("rotation", value_of(axis_vector(turn.size(), 0)))
                    .set("shape", shape);
  }
  const value there = moved(out.start, motion, in.numbers).value_or(out.start);
  out.end = there;
  if (out.has_frame()) out.end.set("rotation", turn);
  if (deforms) {
    const char* const last = shape.text() == "triangle" ? "c" : "b";
    out.end.set("a", there[last]).set(last, there["a"]);
  }
  const bool holds = is_valid(out.start, in, motion.size()) && is_valid(out.end, in, motion.size());
  return holds ? out : two_states{shape, shape};
}

/// Past these sizes a turn's or a radius's polynomials have many thousands of bits, and take
/// minutes.
bool is_moderate(const value& tree) {
  if (!tree.is(value::kind::number)) return std::ranges::all_of(tree.items(), is_moderate);
  return tree.number() == 0 || std::abs(binary_exponent(tree.number())) <= 64;
}

class between_check {
 public:
  between_check(const trial& run, two_states a, two_states b, exact clearance)
      : run_(&run), a_(std::move(a)), b_(std::move(b)), clearance_(std::move(clearance)) {}

  void sweeps() const {
    const reply touch = sweep("sweep_between", "sweep_between_touches", false);
    const reply enter = sweep("sweep_between_strict", "sweep_between_penetrates", true);
    require(enter.missed() || (!touch.missed() && touch["t"].number() <= enter["t"].number()),
            "they touch no later than they penetrate", touch, enter);
  }

  /// For a posed `a`, and with `b` at its start.
  void advance() const {
    const value goal = value::record("pose")
                           .set("position", a_.end["position"])
                           .set("rotation", a_.end["rotation"]);
    const reply got = run_->ask("advance_between", {a_.start, goal, b_.start});
    require(!got.answer.is_error(), "it gave no answer", got);
    const auto is_stuck = [&](const value& frame) {
      value placed = a_.start;
      placed.set("position", frame["position"]).set("rotation", frame["rotation"]);
      return reference::penetrates(region_of(placed, run_->numbers()), b_.at(0, run_->numbers()));
    };
    require(got["started_inside"].is_true() == is_stuck(a_.start), differs, got);
    require(got["started_inside"].is_true() || !is_stuck(got["frame"]), "it ends inside", got);
    require(got["blocked"].is_true() || got["frame"]["position"] == goal["position"],
            "it stops short, though nothing blocks it", got);
  }

 private:
  [[nodiscard]] std::array<region, 2> at(const exact& t) const {
    std::array out{a_.at(t, run_->numbers()), b_.at(t, run_->numbers())};
    out[0].radius += clearance_;
    return out;
  }

  [[nodiscard]] bool meet(const exact& t, bool strict) const {
    const auto [a, b] = at(t);
    return reference::intersects(a, b) && (!strict || reference::penetrates(a, b));
  }

  [[nodiscard]] reply ask(const std::string& query) const {
    return run_->ask(query, {a_.start, a_.end, b_.start, b_.end, value::number(clearance_)});
  }

  [[nodiscard]] reply sweep(const char* query, const char* decision, bool strict) const {
    reply got = ask(query);
    require(!got.answer.is_error(), "it gave no answer", got);
    require_answer(ask(decision), value::flag(!got.missed()), "it decides as it measures");
    const bool is_inside = !got.missed() && got["started_inside"].is_true();
    require(is_inside == meet(0, strict), "the reference starts otherwise", got);
    if (is_inside) return got;
    const exact end = got.missed() ? exact{1} : got["t_down"].number();
    const exact step = run_->numbers().step(end > 0 ? end : exact{1});
    // A lattice's events often fall on thirds and quarters.
    for (const int twelfths : {3, 4, 6, 8, 9, 12}) {
      const exact t = exact{twelfths} / 12;
      require((t >= end && !got.missed()) || !meet(t, strict), "the reference meets sooner", got);
    }
    if (!got.missed()) {
      require(end < step || !meet(end - step, strict), "the reference meets just before", got);
      check_hit(got, end, step);
    }
    if (can_compare()) require_agreement(got);
    return got;
  }

  /// They touch within a step of t, so at t all is true to within what they move in that time.
  void check_hit(const reply& got, const exact& t, const exact& step) const {
    const format& numbers = run_->numbers();
    require(t <= got["t"].number() && got["t"].number() <= t + step, "the times differ", got);
    const auto [a, b] = at(t);
    if (got["point"].is_null()) return;
    const region spot{{coords_of(got["point"])}};
    const exact extent = spot.extent() + a.extent() + b.extent();
    const exact grain = extent > 0 ? numbers.step(extent) : exact{};
    const exact slack = 2 * step * (a_.top_speed(extent) + b_.top_speed(extent)) + 2 * grain;
    require(reference::within(spot, a, slack) && reference::within(spot, b, slack),
            "the point is not on both", got);
    if (!a.bounded() || !b.bounded()) return;
    const coords normal = coords_of(got["normal"]);
    const exact turned_by = 8 * numbers.step(1);
    require(abs(dot(normal, normal) - 1) <= turned_by, "the normal's length is not 1", got);
    for (const coords& p : a.points) {
      for (const coords& q : b.points) {
        require(dot(q - p, normal) + a.radius + b.radius <= slack + turned_by * extent,
                "the normal does not part them", got);
      }
    }
  }

  /// `rational` has no filter, so it takes long over many corners. In floating point it may also
  /// find a translation that the scalar cannot hold, and then breaks ties as `sweep` does.
  [[nodiscard]] bool can_compare() const {
    const auto [a, b] = at(0);
    return a.points.size() + b.points.size() <= (a.dimension() == 2 ? 8 : 5) &&
           (run_->numbers().is_fixed() || (run_->numbers().is_floating() && clearance_ > 0));
  }

  const trial* run_;
  two_states a_;
  two_states b_;
  exact clearance_;
};

}  // namespace

void sweeps_between_are_certified(const trial& run, const scene& given) {
  if (!is_sweepable(given.a) || !is_sweepable(given.b) || !is_pointed(given)) return;
  const coords motion = coords_of(given.motion), choice = coords_of(given.shift);
  const two_states a = set_in_motion(given.a, motion, given.turn, run.in());
  const two_states b = choice[0] > 0 && choice[0] < choice[1]
                           ? set_in_motion(given.b, motion * 0, given.turn, run.in())
                           : two_states{given.b, given.b};
  const bool has_clearance = choice[1] < 0 && choice[0] < 0;
  const value clearance = run.numbers().round(has_clearance ? exact{abs(motion[0]) / 8} : exact{});
  const auto is_bare = [](const value& x) {
    return x.text() == "point" || x.text() == "segment" || x.text() == "triangle";
  };
  const bool is_cubic = is_bare(given.a) && is_bare(given.b) && !has_clearance;
  if (!is_cubic && !is_moderate(value::list({a.start, a.end, b.start, b.end, clearance}))) return;
  const between_check check{run, a, b, clearance.number()};
  check.sweeps();
  if (a.start.text() == "posed") check.advance();
}

}  // namespace graze::harness
