#include "properties/campaign.hpp"

#include <iomanip>
#include <optional>
#include <sstream>
#include <utility>

namespace graze::harness {
namespace {

std::string name_of(const cell& pair) {
  return std::to_string(pair.dimension) + "D " + pair.a->name + ", " + pair.b->name;
}

class cell_run {
 public:
  cell_run(const campaign& plan, const cell& pair, report& out)
      : plan_(&plan), guide_(plan.guide), pair_(pair), out_(&out) {}

  void run() {
    const std::size_t count = plan_->styles.size();
    const std::size_t first = sampler{plan_->seed, name_of(pair_)}.below(count);
    for (std::size_t i = 0; i < count && i < plan_->cases; ++i) {
      const std::size_t share = (plan_->cases - i + count - 1) / count;
      if (!batch(plan_->styles[(first + i) % count], share, 0)) return;
    }
    if (!plan_->both_outcomes) return;
    for (std::size_t round = 1; !(seen_hit_ && seen_miss_); ++round) {
      if (round > most_extra_rounds) return out_->one_sided.push_back(name_of(pair_));
      if (!batch(round % 2 == 0 ? regime::lattice : regime::boundary, 1, round)) return;
    }
  }

 private:
  static constexpr std::size_t most_extra_rounds = 2000;

  /// Counts the scene, unless it is an extra one whose outcome has been seen.
  bool admit(regime style, const scene& given, bool extra) {
    const auto holds = [&](const char* query) {
      return guide_->answer({query, value::list({given.a, given.b}), pair_.dimension}).is_true();
    };
    const bool hit = holds("intersects");
    if (std::exchange(hit ? seen_hit_ : seen_miss_, true) && extra) return false;
    ++out_->scenes[style];
    if (hit && !holds("penetrates")) ++out_->touches[style];
    return true;
  }

  /// What is wrong, if anything.
  [[nodiscard]] std::optional<std::string> fault_in(const scene& given, tally& counts) const {
    try {
      plan_->check({*plan_->in, pair_.dimension, counts}, given);
    } catch (const violation& broken) {
      return broken.what();
    } catch (const input_error&) {
      // A plain factory can refuse what the exact one took.
      if (plan_->in == guide_) throw;
    }
    return {};
  }

  bool batch(regime style, std::size_t cases, std::size_t round) {
    const std::string where = name_of(pair_) + ", " + harness::name_of(style);
    sampler roll{plan_->seed, where + std::to_string(round)};
    for (std::size_t i = 0; i < cases; ++i) {
      const auto drawn = roll.shrinkable(scenes(pair_, style, *guide_));
      const scene given = drawn.value();
      if (!admit(style, given, round > 0)) continue;
      std::optional<std::string> fault = fault_in(given, out_->counts[style]);
      if (!fault) continue;
      const auto fails = [&](const scene& simpler) {
        tally uncounted;
        const auto found = fault_in(simpler, uncounted);
        if (found) fault = found;
        return found.has_value();
      };
      scene least = plan_->shrinks ? least_failing(drawn, fails) : given;
      out_->failures.push_back({given, std::move(least), where + ": " + *fault});
      return false;
    }
    return true;
  }

  const campaign* plan_;
  const scalar* guide_;
  cell pair_;
  report* out_;
  bool seen_hit_ = false;
  bool seen_miss_ = false;
};

}  // namespace

tally report::total() const {
  tally out;
  for (const auto& [style, queries] : counts) {
    for (const auto& [query, seen] : queries) out[query] += seen;
  }
  return out;
}

report run(const campaign& plan) {
  report out;
  for (const cell& pair : plan.cells) {
    if (out.failures.size() >= plan.most_failures) break;
    cell_run{plan, pair, out}.run();
  }
  return out;
}

std::string to_string(const report& done) {
  std::ostringstream out;
  for (const auto& [style, count] : done.scenes) {
    const auto touches = done.touches.find(style);
    out << name_of(style) << ": " << count << " scenes, "
        << (touches == done.touches.end() ? 0 : touches->second) << " exact touches\n";
  }
  out << std::left << std::setw(30) << "query" << std::right << std::setw(9) << "asked"
      << std::setw(13) << "past filter" << "  outcomes\n";
  for (const auto& [query, seen] : done.total()) {
    out << std::left << std::setw(30) << query << std::right << std::setw(9) << seen.asked
        << std::setw(13) << seen.escalated;
    for (const auto& [kind, times] : seen.counts) out << "  " << kind << ' ' << times;
    out << '\n';
  }
  return out.str();
}

}  // namespace graze::harness
