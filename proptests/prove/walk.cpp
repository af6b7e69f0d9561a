// The offsets of b at which two convex shapes intersect form a convex set. So do those at which
// they penetrate, and those at which a contains b. On a line, then, each decision is true on one
// stretch. Once `rational` confirms both ends of the stretch and the offset past each, the true
// answer is known at every offset on the line, and a hundred decisions are checked for the price of
// four.
#include "prove/inquiry.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace graze::harness {
namespace {

/// A line of places for b, counted in raw units along a direction of small whole numbers.
class line {
 public:
  line(const scalar& in, const scene& given, sampler& roll)
      : in_(&in),
        shop_(&in.shop(given.dimension())),
        direction_(given.dimension()),
        b_(shop_->build(given.b)) {
    if (roll.one_in(2)) direction_[roll.below(direction_.size())] = roll.one_in(2) ? 1 : -1;
    while (std::ranges::count(direction_, 0) == std::ssize(direction_)) {
      for (std::int64_t& x : direction_) x = roll.between(-3, 3);
    }
  }

  /// Null where b would leave the range.
  [[nodiscard]] value at(std::int64_t steps) const {
    std::vector<std::int64_t> offset = direction_;
    for (std::int64_t& x : offset) x *= steps;
    return shop_->translate(b_, offset_of(offset, in_->numbers));
  }

  /// The power of two that steps stay below: three times as many must be one of the scalar's
  /// values.
  [[nodiscard]] int reach() const { return in_->numbers.digits() - 2; }

  /// Starts the line at the last place where b meets a, if it does and they can part.
  bool start_at_boundary(const value& a, regime style) {
    if (style == regime::boundary || style == regime::resting) return true;
    request asked{"intersects", value::list({a, a}), direction_.size()};
    const entry& overload = in_->overload_for(asked);
    const auto meets = [&](std::int64_t steps) {
      asked.args[1] = at(steps);
      return !asked.args[1].is_null() && answer_by(overload, asked).answer.is_true();
    };
    std::int64_t yes = 0;
    std::int64_t no = std::int64_t{1} << reach();
    if (!meets(yes) || meets(no)) return false;
    while (no - yes > 1) {
      const std::int64_t middle = yes + (no - yes) / 2;
      (meets(middle) ? yes : no) = middle;
    }
    if (at(no).is_null()) return false;
    b_ = at(yes);
    return true;
  }

 private:
  const scalar* in_;
  const workshop* shop_;
  std::vector<std::int64_t> direction_;
  value b_;
};

class walker {
 public:
  walker(const inquiry& task, const scene& given, sampler& roll)
      : task_(&task),
        given_(&given),
        path_(*task.in, given, roll),
        a_(task.in->shop(given.dimension()).build(given.a)) {}

  void run(sampler& roll) {
    if (!path_.start_at_boundary(a_, task_->style)) return;
    lay_out(roll);
    meets_ = ask_all("intersects", false);
    // Without one true answer there is no stretch to confirm.
    if (std::ranges::none_of(meets_, [](const verdict& x) { return x.answer.is_true(); })) return;
    const truths meet = confirm("intersects", meets_, {});
    const auto deeps = ask_all("penetrates", false);
    const truths deep = confirm("penetrates", deeps, meet);
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      touches_.push_back(meets_[i].answer.is_true() && !deeps[i].answer.is_true());
    }
    count_both_ways("intersects", meets_, meet);
    count_both_ways("penetrates", deeps, deep);
    if (task_->wants("intersects_strict")) {
      const auto got = ask_all("intersects_strict", false);
      count_both_ways("intersects_strict", got, confirm("intersects_strict", got, deep));
    }
    if (task_->wants("contains") || task_->wants("classify")) check_containment(meet);
  }

 private:
  /// The true answer at each stop, where it is known.
  using truths = std::vector<std::optional<value>>;

  [[nodiscard]] request asking(const std::string& query, const value& a, const value& b,
                               bool swapped) const {
    return {query, swapped ? value::list({b, a}) : value::list({a, b}), given_->dimension()};
  }

  /// A stop at the start, and to each side one in every power of two of the distance.
  void lay_out(sampler& roll) {
    std::vector<std::int64_t> steps{0};
    for (int power = 0; power < path_.reach(); ++power) {
      for (const int side : {-1, 1}) {
        const std::uint64_t least = std::uint64_t{1} << power;
        steps.push_back(side * static_cast<std::int64_t>(least + roll.bits() % least));
      }
    }
    std::ranges::sort(steps);
    for (const std::int64_t count : steps) {
      if (value b = path_.at(count); !b.is_null()) stops_.push_back(std::move(b));
    }
    exact_stops_.resize(stops_.size());
  }

  [[nodiscard]] std::vector<verdict> ask_all(const std::string& query, bool swapped) const {
    request asked = asking(query, a_, a_, false);
    const entry& overload = task_->in->overload_for(asked);
    std::vector<verdict> out;
    out.reserve(stops_.size());
    for (const value& b : stops_) {
      asked.args[swapped ? 0 : 1] = b;
      out.push_back(answer_by(overload, asked));
    }
    return out;
  }

  [[nodiscard]] value spelled(const value& built) const {
    return task_->in->shop(given_->dimension()).spell(built);
  }

  value ask_rational(const std::string& query, std::size_t i) {
    static const scalar& reference = scalar_named("rational");
    const auto build = [&](value& kept, const value& built) {
      if (!kept.is_null()) return;
      const request wide = widened({"shape", value::list({spelled(built)})}, task_->in->numbers);
      kept = reference.shop(given_->dimension()).build(wide.args[0]);
    };
    build(exact_a_, a_);
    build(exact_stops_[i], stops_[i]);
    asked_directly_.emplace(query, i);
    return reference.answer(asking(query, exact_a_, exact_stops_[i], false));
  }

  /// Where `needed` is false, so is this decision.
  truths confirm(const std::string& query, const std::vector<verdict>& got, const truths& needed) {
    const value no = value::flag(false);
    truths out(stops_.size());
    for (std::size_t i = 0; i < needed.size(); ++i) {
      if (needed[i] == no) out[i] = no;
    }
    std::size_t first = 0;
    std::size_t end = stops_.size();
    while (first < end && !got[first].answer.is_true()) ++first;
    while (first < end && !got[end - 1].answer.is_true()) --end;
    if (first == end) return out;
    bool confirmed = true;
    for (const std::size_t i : std::set{first - 1, first, end - 1, end}) {
      if (i >= stops_.size()) continue;
      if (!out[i]) out[i] = ask_rational(query, i);
      confirmed = confirmed && out[i] == got[i].answer;
    }
    for (std::size_t i = 0; confirmed && i < out.size(); ++i) {
      out[i] = value::flag(first <= i && i < end);
    }
    return out;
  }

  void count(const std::string& query, const std::vector<verdict>& got, const truths& known,
             bool swapped) {
    if (!task_->wants(query)) return;
    counts seen;
    for (std::size_t i = 0; i < got.size(); ++i) {
      if (!known[i]) continue;
      seen.add(
          known[i]->is_true() || (known[i]->is(value::kind::word) && meets_[i].answer.is_true()),
          touches_[i], task_->has_filter() && got[i].by_filter);
      const bool bracketed = swapped || !asked_directly_.contains({query, i});
      ++(bracketed ? seen.bracketed : task_->compared().decisions);
      if (got[i].answer == *known[i]) continue;
      // If both scalars are wrong alike, the fault is the algorithm's.
      task_->dispute({asking(query, a_, stops_[i], swapped), task_->in, got[i].answer},
                     "the answer contradicts rational's others on the same line", &*known[i]);
    }
    if (seen.cases > 0) task_->row(query) += seen;
  }

  void count_both_ways(const std::string& query, const std::vector<verdict>& got,
                       const truths& known) {
    count(query, got, known, false);
    if (task_->wants(query)) count(query, ask_all(query, true), known, true);
  }

  void check_containment(const truths& meet) {
    const auto got = ask_all("contains", false);
    const truths held = confirm("contains", got, meet);
    count("contains", got, held, false);
    if (!task_->wants("classify")) return;
    truths classes(held.size());
    for (std::size_t i = 0; i < held.size(); ++i) {
      if (!held[i] || !meet[i]) continue;
      classes[i] = value::word(held[i]->is_true()   ? "contained"
                               : meet[i]->is_true() ? "intersecting"
                                                    : "disjoint");
    }
    count("classify", ask_all("classify", false), classes, false);
  }

  const inquiry* task_;
  const scene* given_;
  line path_;
  value a_;
  std::vector<value> stops_;
  std::vector<verdict> meets_;
  std::vector<bool> touches_;
  value exact_a_;
  std::vector<value> exact_stops_;
  std::set<std::pair<std::string, std::size_t>> asked_directly_;
};

}  // namespace

value offset_of(std::span<const std::int64_t> steps, const format& numbers) {
  value out = value::list();
  out.items().reserve(steps.size());
  exact length;
  for (const std::int64_t count : steps) {
    // In two halves, since GMP's `long` may have 32 bits.
    length = static_cast<std::int32_t>(count >> 32);
    length.get_num() <<= 32;
    length.get_num() += static_cast<std::uint32_t>(count);
    length >>= static_cast<mp_bitcnt_t>(-numbers.least_exponent());
    out.items().push_back(value::number(length));
  }
  return out;
}

value at_boundary(const inquiry& task, const scene& given, sampler& roll) {
  line path{*task.in, given, roll};
  const value a = task.in->shop(given.dimension()).build(given.a);
  return path.start_at_boundary(a, task.style) ? path.at(0) : value{};
}

void walk(const inquiry& task, const scene& given, sampler& roll) {
  static constexpr std::array queries{"intersects", "penetrates", "intersects_strict", "contains",
                                      "classify"};
  if (std::ranges::none_of(queries, [&](const char* query) { return task.wants(query); })) return;
  walker{task, given, roll}.run(roll);
}

}  // namespace graze::harness
