// Projects figures, fits them to a page, and writes it.
#pragma once

#include <graze/io/svg/markup.hpp>
#include <graze/io/svg/style.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace GRAZE_PER_TARGET::detail::svg {

/// Figures that share a style and a label.
struct item {
  std::vector<figure> figures;
  svg_style style;
};

class page {
  using form = figure::form;

 public:
  /// The options are valid.
  page(std::vector<item> items, const svg_options& options)
      : items_(std::move(items)),
        right_(unit(across(unit(options.up), unit(options.toward_viewer)))),
        up_(across(unit(options.toward_viewer), right_)) {
    settle_planes();
    fit(pixel{options.width - 2 * margin, options.height - 2 * margin});
  }

  [[nodiscard]] std::string text() const {
    const std::string size =
        attribute("width", text_of(size_.x)) + attribute("height", text_of(size_.y));
    std::string out =
        "<svg xmlns=\"http://www.w3.org/2000/svg\"" + size +
        attribute("viewBox", "0 0 " + text_of(size_)) +
        " stroke-linejoin=\"round\" stroke-linecap=\"round\" fill-rule=\"evenodd\""
        " font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\">\n<rect" +
        size + " fill=\"white\"/>\n";
    for (const auto& [figures, style] : items_) {
      if (figures.empty() || figures[0].kind == form::caption) continue;
      out += "<g" + attribute("stroke", style.stroke) +
             attribute("fill", style.fill.empty() ? style.stroke : style.fill) +
             attribute("fill-opacity", text_of(style.fill_opacity)) +
             attribute("stroke-width", text_of(style.stroke_width)) +
             (style.dashed ? " stroke-dasharray=\"4 4\">\n" : ">\n");
      for (const figure& f : figures) out += element(f);
      out += "</g>\n";
    }
    std::vector<std::pair<pixel, double>> taken;
    for (const item& labelled : items_) out += label(labelled, taken);
    return out + "</svg>\n";
  }

  static constexpr double margin = 36;

 private:
  static constexpr double normal_length = 28;

  template <Dimension D>
  struct extent {
    std::optional<vec<double, D>> low{};
    vec<double, D> high{};

    void add(const vec<double, D>& p, double radius) {
      if (!low) low = high = p;
      for (std::size_t k = 0; k < D::size; ++k) {
        (*low)[k] = std::min((*low)[k], p[k] - radius);
        high[k] = std::max(high[k], p[k] + radius);
      }
    }
    [[nodiscard]] vec<double, D> size() const { return high - low.value_or(high); }
    [[nodiscard]] vec<double, D> middle() const { return high - size() / 2; }
  };

  /// A plane is shown where it passes the other figures: in 2D endless, in 3D as a square.
  void settle_planes() {
    extent<d3> rest;
    for (const item& each : items_) {
      for (const figure& f : each.figures) {
        if (f.kind == form::plane) continue;
        for (const spot& p : f.points) rest.add(p, f.radius);
      }
    }
    const double widest = std::max({rest.size().x, rest.size().y, rest.size().z});
    for (item& each : items_) {
      for (figure& f : each.figures) {
        if (f.kind == form::plane) settle(f, rest.low ? rest.middle() : f.points[0], widest);
      }
    }
  }

  static void settle(figure& f, const spot& beside, double widest) {
    const spot u = f.directions[0];
    const spot v = f.in_space ? unit(across(across(u, f.directions[2]), u)) : spot{};
    const spot away = beside - f.points[0];
    const spot foot = f.points[0] + u * inner(u, away) + v * inner(v, away);
    f.kind = form::hull;
    f.points = {foot};
    if (!f.in_space) return;
    const double reach = widest > 0 ? 0.7 * widest : plotter::length(1.0);
    f.points = {foot + (u + v) * reach, foot + (u - v) * reach, foot - (u + v) * reach,
                foot - (u - v) * reach};
    f.directions.clear();
  }

  void fit(const pixel& room) {
    extent<d2> all;
    bool endless = false;
    for (const item& each : items_) {
      for (const figure& f : each.figures) {
        for (const spot& p : f.points) all.add(flat(f, p), f.radius);
        endless = endless || (f.kind == form::hull && !f.directions.empty());
      }
    }
    middle_ = all.middle();
    span_ = std::max(all.size().x, all.size().y);
    if (span_ == 0) span_ = 1;
    const pixel shape = all.size() / span_;
    scale_ = 1 / std::max({shape.x / room.x, shape.y / room.y, 1 / std::max(room.x, room.y)});
    const pixel used = endless ? room : shape * scale_;
    size_ = {std::round(std::max(used.x, std::min(room.x, 160.0)) + 2 * margin),
             std::round(used.y + 2 * margin)};
  }

  /// y points down the page.
  [[nodiscard]] pixel flat(const figure& f, const spot& p) const {
    return f.in_space ? pixel{inner(p, right_), -inner(p, up_)} : pixel{p.x, -p.y};
  }

  [[nodiscard]] pixel on_page(const figure& f, const spot& p) const {
    return (flat(f, p) - middle_) / span_ * scale_ + size_ / 2;
  }

  [[nodiscard]] double radius_on_page(const figure& f) const { return f.radius / span_ * scale_; }

  [[nodiscard]] std::vector<pixel> points_on_page(const figure& f) const {
    std::vector<pixel> out;
    for (const spot& p : f.points) out.push_back(on_page(f, p));
    if (f.kind == form::arrow && out.size() == 1) {
      out.push_back(out[0] + flat(f, f.directions[0]) * normal_length);
    }
    return out;
  }

  /// With points far off the page for its directions, and between them, or a wide wedge would be
  /// cut short.
  [[nodiscard]] std::vector<pixel> outline(const figure& f) const {
    std::vector<pixel> points = hull_of(points_on_page(f));
    const std::size_t count = points.size();
    for (const spot& a : f.directions) {
      for (const spot& b : f.directions) {
        const pixel between = unit(flat(f, a)) + unit(flat(f, b));
        if (inner(between, between) < 1e-12) continue;
        for (std::size_t i = 0; i < count; ++i) {
          points.push_back(points[i] + unit(between) * (2 * (size_.x + size_.y)));
        }
      }
    }
    return hull_of(points);
  }

  static std::string path(const std::string& data, const std::string& attributes = {}) {
    return "<path d=\"" + data + '"' + attributes + "/>\n";
  }

  static std::string rings_path(const figure& f, const std::vector<pixel>& points) {
    std::string out;
    const pixel* first = points.data();
    for (const std::size_t start : f.ring_starts) {
      out += line_path(std::vector(first, points.data() + start)) + 'Z';
      first = points.data() + start;
    }
    return out + line_path(std::vector(first, points.data() + points.size())) + 'Z';
  }

  [[nodiscard]] std::string element(const figure& f) const {
    const std::string unfilled = " fill=\"none\"";
    const std::vector<pixel> points = points_on_page(f);
    if (points.empty()) return {};
    if (f.kind == form::line) return path(line_path(points), unfilled);
    if (f.kind == form::arrow) return path(arrow_path(points[0], points[1]), unfilled);
    if (f.kind == form::loop) return path(rings_path(f, points));
    if (f.kind == form::hole) {
      const pixel outer = size_ * 2;
      return path(rings_path(f, points) +
                  line_path({-outer, {outer.x, -outer.y}, outer, {-outer.x, outer.y}}) + 'Z');
    }
    const std::vector<pixel> hull = outline(f);
    if (hull.size() == 1 && hundredths(radius_on_page(f)) == 0) {
      return "<circle" + attribute("cx", text_of(hull[0].x)) + attribute("cy", text_of(hull[0].y)) +
             " r=\"2.5\" fill-opacity=\"1\"/>\n";
    }
    std::string creases;
    for (const auto& [a, b] : f.creases) creases += line_path({on_page(f, a), on_page(f, b)});
    return path(rounded_path(hull, radius_on_page(f))) +
           (creases.empty() ? "" : path(creases, unfilled + " stroke-opacity=\"0.4\""));
  }

  /// In the middle of an item that has room for it, else above; and clear of earlier labels, whose
  /// places and half widths are in `taken`.
  [[nodiscard]] std::string label(const item& labelled,
                                  std::vector<std::pair<pixel, double>>& taken) const {
    constexpr double line_height = 14;
    const auto& [figures, style] = labelled;
    extent<d2> box;
    for (const figure& f : figures) {
      for (const pixel& p : points_on_page(f)) box.add(p, radius_on_page(f));
    }
    if (style.label.empty() || !box.low) return {};
    const double half = std::min(3.6 * static_cast<double>(style.label.size()), size_.x / 2);
    pixel at{std::clamp(box.middle().x, half, size_.x - half), box.middle().y + 4};
    if (figures[0].kind != form::caption && box.size().y <= normal_length + 1)
      at.y = box.low->y - 7;
    const auto in_the_way = [&](const std::pair<pixel, double>& other) {
      return std::abs(other.first.x - at.x) < other.second + half &&
             std::abs(other.first.y - at.y) < line_height;
    };
    while (std::ranges::any_of(taken, in_the_way)) at.y += line_height / 2;
    taken.emplace_back(at, half);
    return "<text" + attribute("x", text_of(at.x)) + attribute("y", text_of(at.y)) +
           attribute("fill", style.stroke == "none" ? "black" : style.stroke) +
           " stroke=\"white\" stroke-width=\"3\" paint-order=\"stroke\">" + escaped(style.label) +
           "</text>\n";
  }

  std::vector<item> items_;
  spot right_;
  spot up_;
  pixel middle_;
  pixel size_;
  /// A length of `span_` takes `scale_` pixels. Their quotient might overflow.
  double span_ = 1;
  double scale_ = 1;
};

/// It is a template so that `graze::compiled` can hold it.
template <std::same_as<svg_options> Options>
std::string document(const std::vector<item>& items, const Options& options) {
  return page{items, options}.text();
}

}  // namespace GRAZE_PER_TARGET::detail::svg
