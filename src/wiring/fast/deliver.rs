//! Delivers a trip's hits to the devices on its nets.

use super::{
    netlist::{NetId, Netlist},
    order::FloodOrders,
};
use crate::world::{Colour, Region, terraria::Board};

/// Whether a trip on some nets reaches a device whose result depends on the order of trips.
pub fn depends_on_order(
    netlist: &Netlist,
    mut nets: impl Iterator<Item = (Colour, NetId)>,
) -> bool {
    nets.any(|(_, net)| {
        netlist[net]
            .devices
            .as_ref()
            .is_some_and(|on| on.ordered > 0)
    })
}

/// Hits the devices on a trip's nets, a colour at a time, and ends the trip.
pub fn deliver(
    board: &mut Board,
    netlist: &Netlist,
    floods: &mut FloodOrders,
    source: Region,
    nets: impl Iterator<Item = (Colour, NetId)> + Clone,
) {
    let nobody_there = board.devices.state.markers.is_empty();
    let mut previous = None;
    for (colour, net) in nets.clone() {
        if netlist[net].devices.is_none() || previous.replace(colour) == Some(colour) {
            continue;
        }
        let flooded = nets
            .clone()
            .filter(|&(of, _)| of == colour)
            .map(|(_, net)| net);
        let lists = flooded
            .clone()
            .filter_map(|net| netlist[net].devices.as_deref());
        board.devices.monitor_count += u64::from(lists.clone().any(|list| list.monitored));
        if nobody_there && lists.clone().all(|list| list.only_move_markers) {
            continue;
        } else if lists.clone().map(|list| list.ordered).sum::<usize>() > 1 {
            for &hit in &floods.get(source, colour, flooded, netlist, board).devices {
                board.hit(hit, colour);
            }
        } else {
            for &hit in lists
                .flat_map(|list| &list.hits)
                .filter(|hit| !source.contains(hit.at))
            {
                board.hit(hit, colour);
            }
        }
        board.end_flood(colour);
    }
    board.end_trip();
}
