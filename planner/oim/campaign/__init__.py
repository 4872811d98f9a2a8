"""Running the Moldavian campaign, and planning on its map.

The names below are the public interface. Every module inside this package is private.
"""

from planner.oim.campaign.answers import Report
from planner.oim.campaign.campaigns import Campaign, sample_campaign
from planner.oim.campaign.planning import with_distances, with_routes
from planner.oim.campaign.routes import route_towards, routes_in
from planner.oim.campaign.store import Conflict, change_campaign, create_campaign, read_campaign, read_setup
from rules.oim.campaign.setup import Setup
from rules.oim.campaign.state import Refused

__all__ = [
    "Campaign",
    "Conflict",
    "Refused",
    "Report",
    "Setup",
    "change_campaign",
    "create_campaign",
    "read_campaign",
    "read_setup",
    "route_towards",
    "routes_in",
    "sample_campaign",
    "with_distances",
    "with_routes",
]
