// Rays through Embree 3.
#include <embree3/rtcore.h>

#include <algorithm>
#include <array>
#include <limits>

#include "harness/meshes.hpp"

namespace bench {
namespace {

/// In floats, on one thread, with its watertight mode.
class embree_caster {
 public:
  explicit embree_caster(const model& source) {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto buffer = [&](RTCBufferType type, RTCFormat format, std::size_t count) {
      return rtcSetNewGeometryBuffer(geometry, type, 0, format, 12, count);
    };
    auto* points = static_cast<std::array<float, 3>*>(
        buffer(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, source.points.size()));
    std::ranges::transform(source.points, points, narrowed);
    std::ranges::copy(
        source.faces,
        static_cast<face*>(buffer(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, source.faces.size())));
    rtcCommitGeometry(geometry);
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_.get());
  }

  static RTCRay aim(const sight& ray) {
    const auto [x, y, z] = narrowed(ray.origin);
    const auto [u, v, w] = narrowed(ray.direction);
    return {x, y, z, 0, u, v, w, 0, std::numeric_limits<float>::infinity(), ~0U, 0, 0};
  }
  [[nodiscard]] bool cast(const RTCRay& ray) const {
    RTCIntersectContext context{};
    rtcInitIntersectContext(&context);
    RTCRayHit found{ray, {}};
    found.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene_.get(), &context, &found);
    return found.hit.geomID != RTC_INVALID_GEOMETRY_ID;
  }

 private:
  static std::array<float, 3> narrowed(const place& p) {
    return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
  }

  std::shared_ptr<RTCDeviceTy> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
  std::shared_ptr<RTCSceneTy> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

[[maybe_unused]] const bool registered = (enter_caster<embree_caster>("Embree"), true);

}  // namespace
}  // namespace bench
