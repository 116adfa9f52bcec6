#pragma once

#include <algorithm>
#include <deque>
#include <future>

#include "protocol/codec.hpp"
#include "server/session/room_storage.hpp"

namespace ilk {

using RunElsewhere = std::function<void(std::function<void()>)>;

/// What is on its way to one client. Batches leave in order, so one that must wait holds back those behind
/// it.
class Outbox {
public:
    Outbox(Transport& transport, LinkId link) : transport_(transport), link_(link) {}

    /// The client's `wire_revision`, once its hello has given it. Batches are downgraded to that as they
    /// leave.
    void set_revision(std::uint32_t revision) {
        revision_ = std::clamp<std::uint32_t>(revision, 1, wire_revision);
    }
    [[nodiscard]] std::uint32_t revision() const { return revision_; }

    /// The geometries that the client's hello said it has.
    void set_offered(std::vector<GeometryHash> hashes) { offered_ = std::move(hashes); }
    /// Whether a welcome would have to carry it.
    [[nodiscard]] bool lacks(const PackedGeometry& geometry) const;
    /// Makes the welcome name it, and carry it if need be. The client keeps it until the next.
    void put_geometry(Welcome& welcome, const std::shared_ptr<const PackedGeometry>& geometry);

    /// If the batch acknowledges anything, it waits until `mark` is saved.
    void add(ServerBatch batch, SaveMark mark = 0);
    /// For a welcome that takes too long to finish within a tick: `finish` does that on another thread.
    void add_unfinished(ServerBatch batch, SaveMark mark, std::function<void(ServerBatch&)> finish);
    [[nodiscard]] bool may_send_now(const ServerBatch& batch, SaveMark mark,
                                    const SaveProgress& progress) const;
    /// Sends a batch that is already downgraded and encoded. Only while nothing waits.
    void send_now(std::span<const Bytes> packets);

    /// These wait for nothing.
    void send_snapshot(std::span<const Bytes> packets);

    /// Sends all that need wait no longer.
    void release(const SaveProgress& progress, const RunElsewhere& run_elsewhere);

    [[nodiscard]] bool empty() const { return waiting_.empty(); }
    /// Whether the client has left more than `limit` unread, not counting its welcome, or the
    /// largest batch since: a tick that lays out a level may say as much as a welcome does.
    [[nodiscard]] bool is_backed_up(std::size_t limit);

private:
    struct QueuedBatch {
        ServerBatch batch;
        SaveMark mark = 0;
        bool is_welcome = false;
        std::function<void(ServerBatch&)> finish;
        std::future<std::vector<Bytes>> encoded;
    };

    void release_overdue(const SaveProgress& progress);
    void set_commits_aside(QueuedBatch& queued, const std::string& trouble);
    [[nodiscard]] std::optional<std::vector<Bytes>> packets_of(QueuedBatch& queued,
                                                               const RunElsewhere& run_elsewhere) const;

    Transport& transport_;
    LinkId link_;
    std::uint32_t revision_ = 1;
    std::vector<GeometryHash> offered_;
    GeometryHash last_geometry_ = 0;
    std::deque<QueuedBatch> waiting_;

    /// Committed verdicts that a failing disk holds up. Later batches pass them, or no refusal would arrive.
    std::vector<Verdict> overdue_;
    SaveMark overdue_mark_ = 0;
    Tick last_tick_ = 0;

    std::size_t welcome_bytes_ = 0;
    std::size_t largest_batch_bytes_ = 0;
    std::size_t bytes_since_check_ = 0;
};

}  // namespace ilk
