#pragma once

#include "geometry/queued_pass.hpp"

namespace daub::geometry {

/// The queue. Passes and their objects fill the caller's memory from its start, and all that they point to
/// from its end. What lies between can be the scratch.
class Frame {
public:
    Frame(std::span<std::byte> memory, bool holds_scratch);

    void begin(const Panel& panel);
    void begin_pass(const Pass& settings);
    void finish_pass();

    /// The pass that takes objects, or null.
    [[nodiscard]] const QueuedPass* open_pass() const { return is_open_ ? last_ : nullptr; }

    /// Counts a mesh that found no pass or no room. It needs `bytes` that it has not asked for, and its
    /// place in the queue.
    void count_lost(std::size_t bytes, bool has_effects);

    /// Fills in `object` if the mesh is in view, and counts it if it is out of range.
    bool place(const Mesh& mesh, const Transform& to_world, const DrawOptions& options, Object& object,
               bool has_style = false);

    /// Adds the objects for the parts of a mesh that has been placed, or counts it as lost. May change
    /// `object`.
    void queue(Object& object);

    /// The same for a mesh with a style, which is copied unless it is the default.
    void queue(Object& object, const Style& style);

    void count_out_of_range() { ++out_of_range_; }

    /// On a multiple of 8, or null.
    void* reserve(std::size_t bytes);

    template <class T>
    T* reserve(std::size_t count) {
        return static_cast<T*>(reserve(count * sizeof(T)));
    }

    [[nodiscard]] const QueuedPass* first_pass() const { return first_; }
    [[nodiscard]] Size size() const { return panel_.size; }
    [[nodiscard]] bool holds_scratch() const { return holds_scratch_; }
    [[nodiscard]] std::span<std::byte> spare_memory() const {
        return memory_.subspan(low_, memory_.size() - low_ - high_);
    }

    /// What reserve can still give.
    [[nodiscard]] std::span<std::byte> room() const;

    /// Adds what happened while submitting.
    void add_to(Report& report) const;

private:
    [[nodiscard]] std::size_t kept_for_scratch() const;

    /// Whether that much more fits. If not, it is counted.
    bool has_room(std::size_t bytes);
    bool append(const Object& object);

    std::span<std::byte> memory_;
    std::size_t low_ = 0; ///< In use at the start, and at the end.
    std::size_t high_ = 0;
    std::size_t refused_ = 0;
    QueuedPass* first_ = nullptr;
    QueuedPass* last_ = nullptr;
    Panel panel_{0, 0};
    std::uint32_t queued_ = 0;
    std::uint32_t unqueued_ = 0; ///< In view, with no room.
    std::uint32_t out_of_range_ = 0;
    bool holds_scratch_;
    bool is_open_ = false;  ///< Whether the last pass that was begun is `last_`.
    bool has_view_ = false; ///< Whether it had a usable size and camera.
};

} // namespace daub::geometry
