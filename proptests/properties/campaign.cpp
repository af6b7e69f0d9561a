#include "properties/campaign.hpp"

#include "generate/shapes.hpp"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <iomanip>
#include <optional>
#include <sstream>
#include <unordered_map>
#include <utility>

namespace graze::harness {
namespace {

std::string name_of(const cell& pair) {
  return std::to_string(pair.dimension) + "D " + pair.a->name + ", " + pair.b->name;
}

std::uint64_t mixed(std::uint64_t seed, const std::string& name) {
  for (const char c : name) seed = dice{seed + static_cast<unsigned char>(c)}.next();
  return seed;
}

class cell_run {
 public:
  cell_run(const campaign& plan, const cell& pair, report& out)
      : plan_(&plan), guide_(plan.guide), pair_(pair), out_(&out) {}

  void run() {
    const std::size_t count = plan_->styles.size();
    const std::size_t first = dice{mixed(plan_->seed, name_of(pair_))}.below(count);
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
  static constexpr int most_shrink_attempts = 4000;

  [[nodiscard]] rc::Gen<scene> scenes(regime style) const {
    return [this, style](const rc::Random& random, int) {
      dice roll{rc::Random{random}.next()};
      return rc::shrinkable::shrinkRecur(
          draw_scene(pair_, style, *guide_, roll), [this](const scene& given) {
            if (shrink_attempts_ > most_shrink_attempts) return rc::Seq<scene>{};
            return rc::seq::filter(rc::seq::fromContainer(shrinks_of(given, guide_->numbers)),
                                   [this](const scene& simpler) { return valid(simpler); });
          });
    };
  }

  [[nodiscard]] bool valid(const scene& given) const {
    const value origin = value::record("point").set("at", given.shift);
    const value frame =
        value::record("posed").set("position", given.shift).set("rotation", given.turn);
    return is_valid(given.a, *guide_, pair_.dimension) &&
           is_valid(given.b, *guide_, pair_.dimension) &&
           is_valid(value{frame}.set("shape", origin), *guide_, pair_.dimension);
  }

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

  /// Runs while shrinking are not counted.
  bool passes(regime style, const scene& given, bool extra) {
    tally uncounted;
    try {
      if (failure_) {
        ++shrink_attempts_;
      } else if (!admit(style, given, extra)) {
        return true;
      }
      plan_->check({*plan_->in, pair_.dimension, failure_ ? uncounted : out_->counts[style]},
                   given);
      return true;
    } catch (const violation& broken) {
      if (!failure_) failure_ = {given, {}, {}};
      failure_->shrunk = given;
      failure_->description = broken.what();
    } catch (const input_error&) {
      // A plain factory can refuse what the exact one took.
      if (plan_->in == guide_) throw;
      return true;
    }
    return false;
  }

  bool batch(regime style, std::size_t cases, std::size_t round) {
    const std::string where = name_of(pair_) + ", " + harness::name_of(style);
    rc::detail::TestParams params;
    params.seed = mixed(plan_->seed, where + std::to_string(round));
    params.maxSuccess = static_cast<int>(cases);
    params.disableShrinking = !plan_->shrinks;
    rc::detail::TestListenerAdapter silent;
    // The shorter overloads read RC_PARAMS, and announce a seed that is not the one in use.
    const std::unordered_map<std::string, rc::detail::Reproduce> nothing_to_reproduce;
    const auto result =
        rc::detail::checkTestable([&] { return passes(style, *scenes(style), round > 0); },
                                  rc::detail::TestMetadata{}, params, silent, nothing_to_reproduce);
    if (result.is<rc::detail::SuccessResult>()) return true;
    if (!failure_) {
      std::ostringstream text;
      rc::detail::printResultMessage(result, text);
      failure_ = {{}, {}, text.str()};
    }
    failure_->description = where + ": " + failure_->description;
    out_->failures.push_back(std::move(*failure_));
    return false;
  }

  const campaign* plan_;
  const scalar* guide_;
  cell pair_;
  report* out_;
  bool seen_hit_ = false;
  bool seen_miss_ = false;
  int shrink_attempts_ = 0;
  std::optional<counterexample> failure_;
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
