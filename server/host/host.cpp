#include "server/host/host.hpp"

#include <spdlog/spdlog.h>

#include "platform/program.hpp"

namespace ilk {
namespace {

using namespace std::chrono_literals;

/// After a longer stall the lost ticks are skipped. Rushing through them would run out players' deadlines.
constexpr auto longest_catch_up = 250ms;
constexpr auto time_to_stop = 5s;
constexpr auto watch_interval = 250ms;
constexpr auto key_interval = 1s;
constexpr auto sweep_interval = 10min;

std::vector<std::string> names_in(const Catalogue& catalogue) {
    std::vector<std::string> names;
    names.reserve(catalogue.worlds.size());
    for (const auto& [name, world] : catalogue.worlds) {
        names.push_back(name);
    }
    return names;
}

void log_warning(const std::string& text) {
    spdlog::warn("{}", text);
}

std::unique_ptr<asio::signal_set> catch_signals(asio::io_context& loop) {
    auto signals = std::make_unique<asio::signal_set>(loop);
    for (const int signal : stop_signals) {
        signals->add(signal);
    }
    if (reload_signal) signals->add(*reload_signal);
    return signals;
}

}  // namespace

Host::Host(const ServerOptions& options)
    : signals_(catch_signals(loop_)),
      time_to_drain_(options.drain_seconds),
      world_files_(options.world, options.worlds),
      catalogue_(world_files_.load()),
      storage_(open_saves(options.data)),
      hub_(catalogue_.by_default, hub_options(options)),
      door_(options) {
    if (storage_) door_.remember_tokens_in(*storage_);
    hub_.attach(door_.transport());
    hub_.listen(log_);
    if (!options.record.empty()) {
        hub_.listen(recorder_.emplace(options.record, Background{recording_thread_.runner(), log_warning},
                                      options.recording_caps));
        sweep_recordings();
    }
    if (options.watch) watch_world();
    if (door_.seal()) watch_keys();
    if (options.admin_port) open_admin_port(options);
    if (options.uses_agones) {
        AgonesOptions agones = options.agones;
        agones.room_capacity = options.hub_limits.rooms;
        agones.player_capacity = options.listener_limits.links;
        agones_.emplace(agones, log_warning);
    }
}

void Host::open_admin_port(const ServerOptions& options) {
    admin_.emplace(HttpOptions{options.admin_bind, *options.admin_port, options.admin_token},
                   AdminHost{.hub = hub_,
                             .socket = door_.socket(),
                             .seal = door_.seal(),
                             .keys = door_.keys(),
                             .post = [this](std::function<void()> job) { post(std::move(job)); },
                             .reload = [this](auto done) { reload(std::move(done)); },
                             .drain = [this] { drain(); },
                             .world_names = [this] { return names_in(catalogue_); },
                             .world_fault = [this] { return world_fault_; }});
    // The link may be the only copy of the token, so no log level hides it.
    spdlog::log(std::max(spdlog::level::info, spdlog::get_level()), "inspector at {}", admin_->link());
}

std::unique_ptr<SqliteStorage> Host::open_saves(const std::string& folder) {
    if (folder.empty()) return nullptr;
    const auto run = [this](std::function<void()> job) { saving_thread_.run(std::move(job)); };
    auto storage = std::make_unique<SqliteStorage>(folder, Background{run, log_warning});
    storage->on_saved = [this](double seconds) {
        if (admin_) admin_->metrics().count_save(seconds);
    };
    return storage;
}

HubOptions Host::hub_options(const ServerOptions& options) {
    const FindWorld in_catalogue = [this](const std::string& name) {
        const auto found = catalogue_.worlds.find(world_name(name));
        return found == catalogue_.worlds.end() ? nullptr : found->second;
    };
    return {.seed = options.seed,
            .limits = options.hub_limits,
            .storage = storage_.get(),
            .run_elsewhere = [this](std::function<void()> job) { welcome_thread_.run(std::move(job)); },
            .find_world = options.worlds.empty() ? nullptr : in_catalogue,
            .keeps_chains = options.admin_port.has_value()};
}

int Host::run() {
    spdlog::info("world {} has {} entities", in_quotes(hub_.world().source.main),
                 hub_.world().scene->entities.size());
    if (catalogue_.worlds.size() > 1) spdlog::info("{} worlds are on offer", catalogue_.worlds.size());
    spdlog::info("listening on {}", door_.socket().endpoint().text());
    await_signal();
    tick_timer_.expires_at(Clock::now());
    await_tick();
    loop_.run();
    saving_thread_.finish();
    const bool all_is_saved = !storage_ || storage_->finish();
    spdlog::info("stopped");
    return all_is_saved ? 0 : 1;
}

void Host::post(std::function<void()> job) {
    asio::post(loop_, std::move(job));
}

void Host::await_signal() {
    signals_->async_wait([this](const std::error_code& error, int signal) {
        if (error) return;
        if (signal == reload_signal) {
            reload();
        } else {
            stop();
        }
        await_signal();
    });
}

Host::Clock::duration Host::tick_period() const {
    return Clock::duration{1s} / hub_.tick_rate();
}

void Host::await_tick() {
    tick_timer_.expires_at(tick_timer_.expiry() + tick_period());
    tick_timer_.async_wait([this](const std::error_code& error) {
        if (!error) tick();
    });
}

/// The socket is read here and not as datagrams come: one pass a tick costs far less, and no answer could
/// leave sooner.
void Host::tick() {
    const Clock::time_point began = Clock::now();
    if (const Clock::duration skipped = began - tick_timer_.expiry() - longest_catch_up; skipped > 0s) {
        hub_.note_stall(std::chrono::duration<double>{skipped}.count());
        tick_timer_.expires_at(tick_timer_.expiry() + skipped);
    }
    if (drain_deadline_ && (began >= *drain_deadline_ || hub_.counts().sessions == 0)) shut_down();
    hub_.tick();
    if (admin_) admin_->ticked(began, tick_period());
    if (agones_) agones_->ticked(hub_.counts(), hub_.draining());
    if (agones_ && agones_->is_idle()) drain();

    const bool all_is_said = hub_.finished() && !door_.socket().saying_goodbye();
    if (stop_deadline_ && (all_is_said || Clock::now() > *stop_deadline_)) {
        loop_.stop();
    } else {
        await_tick();
    }
}

void Host::drain() {
    if (!hub_.draining()) spdlog::info("draining: no new players");
    hub_.drain();
}

void Host::stop() {
    drain();
    drain_deadline_ = Clock::now() + (drain_deadline_ ? 0s : time_to_drain_);
}

void Host::shut_down() {
    if (stop_deadline_) return;
    spdlog::info("stopping");
    stop_deadline_ = Clock::now() + time_to_stop;
    hub_.shut_down();
}

void Host::adopt(const std::optional<Catalogue>& offered, const std::string& fault) {
    world_fault_ = fault;
    if (!offered || stop_deadline_) return;
    for (const auto& [name, world] : offered->worlds) {
        if (catalogue_.worlds[name] == world) continue;
        spdlog::info("reloaded {}, with {} entities", in_quotes(world->source.main),
                     world->scene->entities.size());
    }
    catalogue_ = *offered;
    hub_.reload_levels(catalogue_.by_default);
}

void Host::reload(std::function<void(const std::string&)> done) {
    loading_thread_.run([this, done = std::move(done)] {
        const std::optional<Catalogue> offered = world_files_.reload();
        post([this, offered, fault = world_files_.fault(), done] {
            adopt(offered, fault);
            if (done) done(fault);
        });
    });
}

void Host::watch_world() {
    watch_timer_.expires_after(watch_interval);
    watch_timer_.async_wait([this](const std::error_code& error) {
        if (error) return;
        loading_thread_.run([this] {
            const std::optional<Catalogue> offered = world_files_.reload_if_changed();
            post([this, offered, fault = world_files_.fault()] {
                adopt(offered, fault);
                watch_world();
            });
        });
    });
}

void Host::sweep_recordings() {
    recorder_->sweep();
    sweep_timer_.expires_after(sweep_interval);
    sweep_timer_.async_wait([this](const std::error_code& error) {
        if (!error) sweep_recordings();
    });
}

/// Keys do not wait for SIGHUP, which would restart every room.
void Host::watch_keys() {
    key_timer_.expires_after(key_interval);
    key_timer_.async_wait([this](const std::error_code& error) {
        if (error) return;
        loading_thread_.run([this] {
            post([this, keys = door_.reread_keys()] {
                door_.adopt(keys);
                watch_keys();
            });
        });
    });
}

}  // namespace ilk
