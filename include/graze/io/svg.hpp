// Pictures of shapes and of what queries found. 3D is drawn in parallel projection.
#pragma once

#include <graze/io/svg/figure_list.hpp>
#include <graze/io/svg/page.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#if __has_include(<graze_compiled.hpp>)
#include <graze/io/svg/compiled.hpp>

#include <graze_compiled.hpp>
#endif

namespace graze {

/// A point, shape, compound, hit, contact, manifold, pair of closest points, gap or penetration; or
/// an optional, variant or range of those.
template <class T>
concept Drawable = detail::svg::can_draw<T>();

/// Collects items, later ones on top, and scales them to fit. y points up. It keeps no reference to
/// what it is given. A point that is not finite is `not_finite`, and adds nothing.
/// Labels and colours are escaped. Endless shapes run off the page. In 3D, shapes are translucent
/// outlines with their edges, and a plane or half-space is a square beside the other items.
class svg_picture {
  using form = detail::svg::figure::form;
  using figure_list = detail::svg::figure_list;

 public:
  /// A side under 100 pixels or over 100,000 is `out_of_range`. A view along `up` is
  /// `zero_direction`.
  explicit svg_picture(const svg_options& options = {}) : options_(options) {
    using detail::svg::unit;
    detail::require_finite(options.toward_viewer, options.up);
    for (const int side : {options.width, options.height}) {
      if (side < 100 || side > 100'000) detail::raise(errc::out_of_range);
    }
    if (detail::is_zero(detail::svg::across(unit(options.up), unit(options.toward_viewer)))) {
      detail::raise(errc::zero_direction);
    }
  }

  template <Drawable T>
  svg_picture& add(const T& value, svg_style style = {}) {
    figure_list out{plotter_};
    detail::svg::draw_any(out, value);
    return keep(std::move(out.figures), std::move(style));
  }

  /// The shape at the start, dashed; the room that it sweeps; and the shape where it stops, which
  /// is at the hit if there is one.
  template <Shape A>
  svg_picture& add_sweep(const A& shape, const vec_of<A>& motion,
                         const std::optional<hit_for<A>>& hit = {}, svg_style style = {}) {
    using detail::svg::plotter;
    const auto start = plotter_.trace(detail::core_of(shape));
    const auto whole = plotter::offset(motion);
    const auto moved = hit ? whole * (plotter::length(hit->t) / plotter::length(1.0)) : whole;
    auto end = start;
    auto swept = start;
    detail::svg::spot middle{};
    for (auto& p : end.points) {
      middle += p / static_cast<double>(end.points.size());
      swept.points.push_back(p += moved);
    }
    for (auto& crease : end.creases) crease = {crease[0] + moved, crease[1] + moved};
    swept.creases.clear();

    choose_stroke(style);
    keep({swept}, {.stroke = "none", .fill = style.stroke, .fill_opacity = 0.08});
    keep({start, {form::arrow, start.in_space, {middle, middle + whole}}},
         {.stroke = style.stroke, .fill = "none", .stroke_width = 1, .dashed = true});
    keep({end}, std::move(style));
    return add(hit, {.stroke = "black"});
  }

  template <Scalar S, Dimension D>
  svg_picture& add_arrow(const vec<S, D>& from, const vec<S, D>& to, svg_style style = {}) {
    return add_through(form::arrow, std::array{from, to}, std::move(style));
  }

  template <PointRange R>
  svg_picture& add_polyline(R&& points, svg_style style = {}) {
    return add_through(form::line, detail::to_vector(points), std::move(style));
  }

  /// Text alone, centred on a point.
  template <Scalar S, Dimension D>
  svg_picture& add_label(const vec<S, D>& at, const std::string& text,
                         const std::string& colour = "black") {
    return add_through(form::caption, std::array{at}, {.stroke = colour, .label = text});
  }

  /// A whole SVG document.
  [[nodiscard]] std::string str() const { return detail::svg::document(items_, options_); }

  friend std::ostream& operator<<(std::ostream& out, const svg_picture& picture) {
    return out << picture.str();
  }

 private:
  /// From Okabe and Ito's palette, for readers with any kind of colour vision.
  void choose_stroke(svg_style& style) {
    constexpr std::array palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
    if (style.stroke.empty()) style.stroke = palette[colours_used_++ % palette.size()];
  }

  template <class Points>
  svg_picture& add_through(form kind, const Points& points, svg_style style) {
    figure_list out{plotter_};
    out.through(kind, points);
    return keep(std::move(out.figures), std::move(style));
  }

  svg_picture& keep(std::vector<detail::svg::figure> figures, svg_style style) {
    choose_stroke(style);
    items_.push_back({std::move(figures), std::move(style)});
    return *this;
  }

  svg_options options_;
  detail::svg::plotter plotter_;
  std::vector<detail::svg::item> items_;
  std::size_t colours_used_ = 0;
};

}  // namespace graze
