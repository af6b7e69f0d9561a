// The separating axis test at a moment, or just after it, with the radii left out.
#pragma once

#include <graze/query/between/moving_pair.hpp>

#include <array>
#include <cstddef>
#include <optional>

GRAZE_PRECISE_BEGIN

namespace GRAZE_PER_TARGET::detail::kinetic {

template <std::size_t N>
class separation_test {
 public:
  separation_test(moving_pair<N>& pair, const moment<N>& m, when side)
      : pair_(&pair), m_(&m), side_(side) {}

  /// Whether no small move parts the pieces. A plane that parts them, if only just, can be turned
  /// until it holds a face of one, or an edge of `a` and is parallel to one of `b`.
  GRAZE_NOINLINE bool penetrates() {
    const auto& [a, b] = pair_->skeletons;
    if (a.vertex_count() + b.vertex_count() < N + 2) return false;
    bool has_plane = false;
    // The first round looks for a plane that the enclosures can vouch for.
    for (const bool roughly : {true, false}) {
      if (roughly && !m_->rough) continue;
      const auto parts = [&](const feature& f, std::size_t owner) {
        const verdict found = judge(f, {owner, owner}, roughly);
        has_plane = has_plane || found == verdict::crossed;
        is_doubtful_ = is_doubtful_ || found == verdict::unknown;
        is_surely_apart_ = roughly && found == verdict::parts;
        return found == verdict::parts;
      };
      for (const element& face : b.of(N - 1)) {
        if (!a.is_endless() && parts({{element{}, face}}, 1)) return false;
      }
      for (const element& face : a.of(N - 1)) {
        if (!b.is_endless() && parts({{face, element{}}}, 0)) return false;
      }
      for (const element& edge : N == 3 ? a.of(1) : std::span<const element>{}) {
        for (const element& other : b.of(1)) {
          if (parts({{edge, other}}, 0)) return false;
        }
      }
      if (!is_doubtful_) break;
    }
    return has_plane;
  }

  /// Whether that test found a plane which the other piece does not even touch.
  [[nodiscard]] bool is_surely_apart() const { return is_surely_apart_; }

  /// Whether a feature of N - 1 dimensions lies on the boundary of the set of differences.
  bool is_facet(const feature& f) { return judge(f, {0, 1}, false) == verdict::parts; }

  /// Whether some vertex is surely off the plane of such a feature.
  [[nodiscard]] bool surely_has_depth(const feature& f) const {
    if (!m_->rough) return false;
    const auto normal = feature_view{*m_->rough, f}.normal();
    for (std::size_t side = 0; side < 2; ++side) {
      const auto base = m_->rough->arm(side, f.of[side].ids[0]);
      for (std::size_t i = 0; i < pair_->skeletons[side].vertex_count(); ++i) {
        if (sure_sign(dot(normal, m_->rough->arm(side, i) - base)) != 0) return true;
      }
    }
    return false;
  }

 private:
  enum class verdict : unsigned char { parts, crossed, collapsed, unknown };

  /// Whether `a` is wholly on one side of a plane along the feature, and `b` on the other side of
  /// one. That for piece k passes through the feature's element of piece `owners[k]`.
  GRAZE_NOINLINE verdict judge(const feature& f, std::array<std::size_t, 2> owners, bool roughly) {
    // Whether a vertex asks for the normal to be reversed, has no say, or asks for it as it is.
    std::array<bool, 3> seen{};
    const auto crosses = [&](const auto& at, const auto& sign_for) {
      const auto normal = feature_view{at, f}.normal();
      for (const std::size_t side : {1 - owners[0], owners[0]}) {
        const std::size_t owner = owners[side];
        const auto base = at.vertex(owner, f.of[owner].ids[0]);
        for (std::size_t i = 0; i < pair_->skeletons[side].vertex_count(); ++i) {
          if (owner == side && f.of[side].has(i)) continue;
          const int found = sign_for(dot(normal, at.vertex(side, i) - base));
          seen[found == 0 ? 1 : (found > 0) == (side == 0) ? 2 : 0] = true;
          if (seen[0] && seen[2]) return true;
        }
      }
      return false;
    };
    if (m_->rough) {
      if (crosses(*m_->rough, sure_sign)) return verdict::crossed;
      if (!seen[1] && (seen[0] || seen[2])) return verdict::parts;
    }
    if (roughly) return verdict::unknown;
    const auto exact_sign = [&](const number::polynomial& x) {
      return pair_->time_of(*m_).sign_beside(x, static_cast<int>(side_));
    };
    if (exact_sign(length_squared(feature_view{pair_->exact(), f}.normal())) == 0) {
      return verdict::collapsed;
    }
    return crosses(pair_->exact(), exact_sign) ? verdict::crossed : verdict::parts;
  }

  moving_pair<N>* pair_;
  const moment<N>* m_;
  when side_;
  bool is_doubtful_ = !m_->rough;
  bool is_surely_apart_ = false;
};

}  // namespace GRAZE_PER_TARGET::detail::kinetic

GRAZE_PRECISE_END
