#pragma once

#include <memory>

#include "protocol/seal/handshake.hpp"

namespace ilk {

/// The ways in which this machine can seal what `carrier` carries.
[[nodiscard]] Sealings sealings_over(const Transport& carrier);

/// `sealing` must be one of datagrams, and one that this machine has.
[[nodiscard]] std::unique_ptr<DatagramCipher> make_datagram_cipher(Sealing sealing, const Key& sending,
                                                                   const Key& receiving);

}  // namespace ilk
