#include "server/session/host/outbox.hpp"

#include <algorithm>
#include <utility>

#include "protocol/revisions.hpp"

namespace ilk {
namespace {

bool is_commit(const Verdict& verdict) {
    return verdict.outcome == Outcome::Committed;
}

/// `committed` would say that the use is on disk.
void take_back_promise(Verdict& verdict) {
    verdict.outcome = Outcome::Interrupted;
    verdict.why = {.reason = Reason::Server, .fail = "unsaved"};
}

bool acknowledges(const ServerBatch& batch) {
    return !batch.results.empty() || std::ranges::any_of(batch.verdicts, is_commit);
}

}  // namespace

bool Outbox::may_send_now(const ServerBatch& batch, SaveMark mark, const SaveProgress& progress) const {
    return waiting_.empty() && overdue_.empty() && (mark <= progress.saved || !acknowledges(batch));
}

bool Outbox::lacks(const PackedGeometry& geometry) const {
    return geometry.hash() != last_geometry_ && std::ranges::count(offered_, geometry.hash()) == 0;
}

void Outbox::put_geometry(Welcome& welcome, const std::shared_ptr<const PackedGeometry>& geometry) {
    if (lacks(*geometry)) welcome.geometry = geometry;
    welcome.geometry_hash = geometry->hash();
    last_geometry_ = geometry->hash();
}

void Outbox::add(ServerBatch batch, SaveMark mark) {
    const SaveMark awaited = acknowledges(batch) ? mark : 0;
    const bool is_welcome = batch.welcome.has_value();
    waiting_.push_back({.batch = std::move(batch), .mark = awaited, .is_welcome = is_welcome});
}

void Outbox::add_unfinished(ServerBatch batch, SaveMark mark, std::function<void(ServerBatch&)> finish) {
    add(std::move(batch), mark);
    waiting_.back().finish = std::move(finish);
}

void Outbox::send_now(std::span<const Bytes> packets) {
    std::size_t bytes = 0;
    for (const Bytes& packet : packets) {
        transport_.send(link_, Channel::Reliable, packet);
        bytes += packet.size();
    }
    bytes_since_check_ += bytes;
    largest_batch_bytes_ = std::max(largest_batch_bytes_, bytes);
}

void Outbox::send_snapshot(std::span<const Bytes> packets) {
    for (const Bytes& packet : packets) {
        transport_.send(link_, Channel::Poses, packet);
    }
}

void Outbox::set_commits_aside(QueuedBatch& queued, const std::string& trouble) {
    std::ranges::copy_if(queued.batch.verdicts, std::back_inserter(overdue_), is_commit);
    std::erase_if(queued.batch.verdicts, is_commit);
    for (CommandResult& result : queued.batch.results) {
        if (result.error.empty()) result.error = unsaved_command_error(trouble);
    }
    overdue_mark_ = std::exchange(queued.mark, 0);
}

std::optional<std::vector<Bytes>> Outbox::packets_of(QueuedBatch& queued,
                                                     const RunElsewhere& run_elsewhere) const {
    if (queued.finish) {
        const auto task = std::make_shared<std::packaged_task<std::vector<Bytes>()>>(
            [batch = std::move(queued.batch), finish = std::exchange(queued.finish, {}),
             revision = revision_]() mutable {
                finish(batch);
                downgrade(batch, revision);
                std::vector<Bytes> packets = encode(batch);
                batch = {};
                return packets;
            });
        queued.encoded = task->get_future();
        run_elsewhere([task] { (*task)(); });
    }
    if (!queued.encoded.valid()) {
        downgrade(queued.batch, revision_);
        return encode(queued.batch);
    }
    if (queued.encoded.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return std::nullopt;
    return queued.encoded.get();
}

void Outbox::release(const SaveProgress& progress, const RunElsewhere& run_elsewhere) {
    while (!waiting_.empty()) {
        QueuedBatch& queued = waiting_.front();
        if (queued.mark > progress.saved) {
            if (progress.trouble.empty()) return;
            set_commits_aside(queued, progress.trouble);
        }
        last_tick_ = queued.batch.tick;
        const std::optional<std::vector<Bytes>> packets = packets_of(queued, run_elsewhere);
        if (!packets) return;

        if (queued.is_welcome) largest_batch_bytes_ = 0;
        send_now(*packets);
        if (queued.is_welcome) welcome_bytes_ = std::exchange(largest_batch_bytes_, 0);
        waiting_.pop_front();
    }
    release_overdue(progress);
}

void Outbox::release_overdue(const SaveProgress& progress) {
    const bool is_saved = overdue_mark_ <= progress.saved;
    if (overdue_.empty() || (!is_saved && !progress.has_failed)) return;
    ServerBatch batch{.tick = last_tick_, .verdicts = std::exchange(overdue_, {})};
    if (!is_saved) std::ranges::for_each(batch.verdicts, take_back_promise);
    downgrade(batch, revision_);
    send_now(encode(batch));
}

bool Outbox::is_backed_up(std::size_t limit) {
    // Asking may cost the transport a walk through its queue.
    if (bytes_since_check_ < limit / 16) return false;
    bytes_since_check_ = 0;
    return transport_.stats(link_).unacknowledged_bytes > limit + welcome_bytes_ + largest_batch_bytes_;
}

}  // namespace ilk
