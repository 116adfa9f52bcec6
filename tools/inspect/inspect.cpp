#include "tools/inspect/inspect.hpp"

#include <iostream>
#include <thread>

#include "platform/stop_request.hpp"
#include "server/admin/routes/recording_routes.hpp"
#include "server/store/timeline.hpp"

namespace ilk {

int run_inspect(const InspectOptions& options) {
    Playback playback{options.file};

    catch_stop_signals();
    const HttpServer server{options.http, recording_routes(playback)};

    const RecordingOutline& outline = playback.outline();
    std::cout << "Room " << as_one_line(in_quotes(outline.room)) << ", ticks " << outline.first_tick << " to "
              << outline.last_tick << '\n';
    for (const std::string& warning : outline.warnings) {
        std::cout << "Note: " << warning << '\n';
    }
    std::cout << "inspector at " << server.link() << "\nCtrl-C stops it.\n" << std::flush;

    while (!asked_to_stop) {
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
    }
    return 0;
}

}  // namespace ilk
