// Random drafts. A field's type says how to draw it; its name refines that for a choosy factory.
#pragma once

#include <graze/testing/palette.hpp>
#include <graze/testing/places.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::gen {

/// The corners of the hull of 2D points, counter-clockwise, by Andrew's monotone chain.
inline std::vector<draft> hull_of(std::vector<draft> points) {
  const auto turns_left = [](const draft& a, const draft& b, const draft& c) {
    const coords u = plus(b.numbers, a.numbers, -1);
    const coords v = plus(c.numbers, a.numbers, -1);
    return u[0] * v[1] > u[1] * v[0];
  };
  std::sort(points.begin(), points.end(),
            [](const draft& a, const draft& b) { return a.numbers < b.numbers; });
  std::vector<draft> out;
  for (int half = 0; half < 2; ++half) {
    const std::size_t floor = out.size() + 2;
    for (const draft& p : points) {
      while (out.size() >= floor && !turns_left(out[out.size() - 2], out.back(), p)) out.pop_back();
      out.push_back(p);
    }
    if (points.size() > 1) out.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return out;
}

class drawer {
 public:
  /// `shapes` are what an `any_shape` may be; `valid` is then asked of each nested shape too.
  drawer(const palette& from, draft_test valid, std::span<const schema> shapes = {})
      : from_(&from), valid_(std::move(valid)), shapes_(shapes) {}

  /// One that the factory accepts, around the palette's origin where it can be.
  draft in_place(const schema& type) {
    draft drawn = around_zero(type);
    if (drawn.is(schema::kind::number)) return drawn;
    const auto placed = moved(drawn, from_->origin(), from_->numbers());
    return placed && valid_(*placed) ? *placed : drawn;
  }

  draft around_zero(const schema& type) {
    const std::vector<coords> before = recent_;
    for (int attempt = 0; attempt < 10'000; ++attempt) {
      recent_ = before;
      if (draft out = draw(type); valid_(out)) return out;
    }
    throw rc::GenerationFailure{"the factory refuses every " + type.name + " drawn"};
  }

 private:
  draft draw(const schema& type) {
    switch (type.type) {
      case schema::kind::number:
        return {&type, {number(type.key)}};
      case schema::kind::vector:
        return {&type, vector(type)};
      case schema::kind::rotation:
        return {&type, from_->rotation()};
      case schema::kind::list:
        return list(type);
      case schema::kind::any_shape:
        return around_zero(roll().pick(shapes_));
      case schema::kind::record:
        break;
    }
    draft out{&type};
    for (const schema& field : type.parts) out.parts.push_back(draw(field));
    return out;
  }

  [[nodiscard]] sampler& roll() const { return from_->roll(); }
  [[nodiscard]] const number_line& numbers() const { return from_->numbers(); }
  [[nodiscard]] bool collapses(std::size_t rarity) const {
    return roll().one_in(from_->style() == spread::degenerate ? 2 : rarity);
  }

  [[nodiscard]] exact size() const {
    return collapses(12) ? exact{} : numbers().held(abs(from_->length()));
  }

  [[nodiscard]] exact number(const std::string& key) const {
    if (key == "offset") return roll().one_in(2) ? exact{} : from_->length();
    if (key.empty() || key == "bottom" || key == "top" || key == "front") return from_->length();
    return size();
  }

  coords vector(const schema& type) {
    if (type.key == "axis") return from_->unit_vector();
    if (type.key == "normal") return from_->direction();
    if (type.key == "remainder" || type.key == "beyond") return anchor_term(type);
    coords out(type.size);
    if (!recent_.empty() && recent_.back().size() != type.size) recent_.clear();
    if (type.key == "half_extents") {
      for (exact& x : out) x = size();
    } else if (from_->style() == spread::resting) {
      out = level_or_plumb(type);
    } else if (recent_.empty() || !collapses(10)) {
      out = from_->vector(type.size);
    } else if (type.key != "direction") {
      // The last point again, or the next in line with the last two.
      const coords& before =
          recent_[recent_.size() - (recent_.size() > 1 ? 1 + roll().below(2) : 1)];
      out = numbers().held(plus(times(recent_.back(), 2), before, -1));
    }
    if (type.key != "half_extents") recent_.push_back(out);
    return out;
  }

  /// At the height of the last point, or straight above or below it, so that faces are level.
  [[nodiscard]] coords level_or_plumb(const schema& type) const {
    coords out = from_->vector(type.size);
    if (type.size != from_->dimension() || type.key == "max") return out;
    const bool alone = recent_.empty() || type.key == "direction";
    if (!alone && ends_a_level_face()) return out;
    coords last = alone ? coords(type.size) : recent_.back();
    std::swap(out[1], last[1]);
    return roll().one_in(4) ? last : out;
  }

  /// The next point then leaves that face, or most shapes would be flat.
  [[nodiscard]] bool ends_a_level_face() const {
    const std::size_t corners = from_->dimension();
    const auto level = [&](const coords& p) { return p[1] == recent_.back()[1]; };
    return recent_.size() >= corners &&
           std::ranges::all_of(std::span{recent_}.last(corners), level);
  }

  [[nodiscard]] coords anchor_term(const schema& type) const {
    if (!roll().one_in(3)) return coords(type.size);
    const bool beyond = type.key == "beyond";
    if (!beyond && numbers().kind == number_line::family::fixed) return from_->direction();
    const exact factor = power_of_two(beyond ? -4 : -numbers().digits);
    return numbers().held(times(from_->vector(type.size), factor));
  }

  draft list(const schema& type) {
    const schema& item = type.parts.front();
    const std::size_t most = 2 * (item.size != 0 ? item.size : 1) + 2;
    draft out{&type};
    for (std::size_t left = type.size != 0 ? type.size : 1 + roll().below(most); left > 0; --left) {
      out.parts.push_back(draw(item));
    }
    if (type.key == "planes" && roll().one_in(2)) enclose_zero(out.parts);
    if (type.key == "points" && item.size == 2 && !roll().one_in(4)) make_loop(out.parts);
    return out;
  }

  /// Random half-spaces seldom close, so these face along the axes, more or less.
  void enclose_zero(std::vector<draft>& planes) const {
    for (std::size_t i = 0; i < planes.size(); ++i) {
      const coords outward = along_axis(from_->dimension(), i / 2, i % 2 == 0 ? 1 : -1);
      const coords normal = roll().one_in(2) ? outward : plus(from_->unit_vector(), outward, 2);
      std::vector<draft>& fields = planes[i].parts;
      fields[0].numbers = numbers().held(times(outward, abs(from_->length())));
      fields[1].numbers = numbers().held(normal);
      fields[2].numbers = {0};
    }
  }

  /// Their hull as an author might write it: from any corner, either way round, with a repeat.
  void make_loop(std::vector<draft>& points) const {
    points = hull_of(std::move(points));
    if (roll().one_in(3)) points.push_back(points.back());
    while (points.size() < 3) points.push_back(points.back());
    if (roll().one_in(2)) std::reverse(points.begin(), points.end());
    const auto first = static_cast<std::ptrdiff_t>(roll().below(points.size()));
    std::rotate(points.begin(), points.begin() + first, points.end());
  }

  const palette* from_;
  draft_test valid_;
  std::span<const schema> shapes_;
  std::vector<coords> recent_;
};

}  // namespace GRAZE_PER_TARGET::detail::gen
