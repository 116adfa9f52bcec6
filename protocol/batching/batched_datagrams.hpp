#pragma once

// ENet makes a system call for each datagram, sums it a byte at a time, and takes every packet from malloc. A
// Linux program that links this folder puts quicker functions in the place of the shared library's. It may
// then have only one host, on one thread.

namespace ilk {

/// While one of these exists, datagrams leave many to a system call, and the last of them when it goes.
class BatchedSends {
public:
    BatchedSends();
    BatchedSends(const BatchedSends&) = delete;
    BatchedSends& operator=(const BatchedSends&) = delete;
    ~BatchedSends();
};

}  // namespace ilk
