#include "piles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "dice.hpp"

namespace bench {
namespace {

/// Every body of a pile at one moment, with the ground first.
using frame = std::vector<figure>;

constexpr std::array<place, 3> world_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// How far a box reaches from its centre along a direction, in units of that direction's length.
double reach(const figure& box, const place& along) {
  const quaternion& q = box.turn;
  const place own = turned(along, {q.w, -q.x, -q.y, -q.z});
  return dot({std::abs(own.x), std::abs(own.y), std::abs(own.z)}, box.extent);
}

trials overlapping(const std::vector<frame>& frames) {
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> numbers;
  trials out;
  for (const frame& bodies : frames) {
    const auto halves = each_of(bodies, [](const figure& box) {
      return place{reach(box, world_axes[0]), reach(box, world_axes[1]), reach(box, world_axes[2])};
    });
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      for (std::size_t j = i + 1; j < bodies.size(); ++j) {
        const place apart = bodies[j].at[0] - bodies[i].at[0], most = halves[i] + halves[j];
        if (std::abs(apart.x) > most.x || std::abs(apart.y) > most.y || std::abs(apart.z) > most.z)
          continue;
        const std::size_t number = numbers.try_emplace({i, j}, numbers.size()).first->second;
        out.push_back({bodies[i], bodies[j], {}, number});
      }
    }
  }
  return out;
}

/// A line is `frame body half-extents centre rotation`, and its numbers are `float`s.
std::vector<frame> read(std::istream& file, const std::string& path, kind what) {
  const bool flat = is_flat(what);
  std::vector<frame> frames;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words{line};
    const auto next = [&words] {
      float x = 0;
      words >> x;
      return static_cast<double>(x);
    };
    const auto vector = [&] { return place{next(), next(), flat ? 0 : next()}; };
    std::size_t moment = 0, body = 0;
    words >> moment >> body;
    const place half = vector(), center = vector();
    const quaternion turn{next(), flat ? 0 : next(), flat ? 0 : next(), next()};
    if (moment == frames.size()) frames.emplace_back();
    if (!words || moment >= frames.size() || body != frames[moment].size())
      throw std::runtime_error{path + ": this line is incomplete or out of order: " + line};
    frames[moment].push_back({what, {center}, half, 0, turn});
  }
  return frames;
}

/// The height of its centre at which a falling box first touches another, by separating axes.
double landing(const figure& box, const figure& below) {
  std::vector<place> axes;
  for (const place& u : world_axes) {
    axes.insert(axes.end(), {turned(u, box.turn), turned(u, below.turn)});
    for (const place& v : world_axes)
      axes.push_back(cross(turned(u, box.turn), turned(v, below.turn)));
  }
  const place aside = place{box.at[0].x, 0, box.at[0].z} - below.at[0];
  double top = HUGE_VAL, bottom = -HUGE_VAL;
  for (const place& n : axes) {
    const double room = reach(box, n) + reach(below, n), at = dot(aside, n);
    if (n.y == 0 && std::abs(at) > room) return 0;
    if (n.y == 0) continue;
    top = std::min(top, room / std::abs(n.y) - at / n.y);
    bottom = std::max(bottom, -room / std::abs(n.y) - at / n.y);
  }
  return bottom <= top ? top : 0;
}

/// Puts boxes down as a solver leaves them: a hair deep, and level to within 1e-4 to 1e-9.
class builder {
 public:
  explicit builder(kind what) : what_(what), roll_(6, is_flat(what)) {
    bodies_.push_back({what, {{{0, -1, 0}}}, {40, 1, 40}});
  }

  std::vector<frame> pyramid() {
    const int rows = is_flat(what_) ? 14 : 12;
    for (int row = 0; row < rows; ++row) {
      for (int i = 0; i < rows - row; ++i)
        drop({1.05 * (i + 0.5 * (row - rows)), 0, 0}, {0.5, 0.5, 0.5}, {});
    }
    return frames();
  }

  /// Two boxes in three lie on a face, and the rest lean on their neighbours.
  std::vector<frame> heap() {
    const bool flat = is_flat(what_);
    for (int i = 0; i < (flat ? 100 : 80); ++i) {
      const place at = roll_.level(flat ? 14 : 5, 0);
      const place half{roll_.number(0.3, 0.7), roll_.number(0.3, 0.5), roll_.number(0.3, 0.7)};
      const quaternion any = roll_.rotation();
      const quaternion roll = roll_.coin() ? quaternion{} : quaternion{1, 0, 0, 1};
      const quaternion lying = product(flat ? quaternion{} : quaternion{any.w, 0, any.y, 0}, roll);
      drop(at, half, roll_.share() < 1.0 / 3 ? any : lying);
    }
    return frames();
  }

 private:
  quaternion tilted(const quaternion& q, double most) {
    const auto hair = [&] { return roll_.number(-1, 1) * most * std::pow(1e-5, roll_.share()); };
    const double flat = is_flat(what_) ? 0 : 1;
    return product({1, flat * hair(), flat * hair(), hair()}, q).unit();
  }

  void drop(const place& at, const place& half, const quaternion& turn) {
    figure box{what_, {at + roll_.within(1) * 2e-4}, half, 0, tilted(turn, 1e-4)};
    double height = 0;
    for (const figure& below : bodies_) height = std::max(height, landing(box, below));
    box.at[0].y = height - 1e-4 - 1e-3 * roll_.share();
    bodies_.push_back(box);
  }

  std::vector<frame> frames() {
    std::vector<frame> out;
    while (out.size() < 8) {
      for (std::size_t i = 1; i < bodies_.size(); ++i) {
        figure& box = bodies_[i];
        box.at[0] = stored(box.at[0] + roll_.within(1) * 1e-5);
        const quaternion q = tilted(box.turn, 1e-6);
        const place axis = stored({q.x, q.y, q.z});
        box.turn = {stored({q.w}).x, axis.x, axis.y, axis.z};
      }
      out.push_back(bodies_);
    }
    return out;
  }

  kind what_;
  dice roll_;
  frame bodies_;
};

trials pairs_of(const std::string& pile, kind box, std::vector<frame> (builder::*build)()) {
  const char* const chosen = std::getenv("GRAZE_BENCH_PILES");  // NOLINT(concurrency-mt-unsafe)
  const bool generate = chosen != nullptr && *chosen == '\0';
  const std::string name = pile + (is_flat(box) ? "2.txt" : "3.txt");
  const std::string path = (chosen != nullptr ? chosen : GRAZE_PILES) + ('/' + name);
  if (std::ifstream file{path}; !generate && file) {
    trials found = overlapping(read(file, path, box));
    if (found.empty()) throw std::runtime_error{path + " has no boxes that meet"};
    return found;
  }
  if (chosen != nullptr && !generate) throw std::runtime_error{"cannot read " + path};
  static std::set<std::string> told;
  if (told.insert(name).second)
    std::printf("There is no %s, so resting poses of its kind are generated.\n", name.c_str());
  return overlapping((builder{box}.*build)());
}

}  // namespace

trials pyramid_pairs(kind box) { return pairs_of("pyramid", box, &builder::pyramid); }
trials heap_pairs(kind box) { return pairs_of("heap", box, &builder::heap); }

}  // namespace bench
