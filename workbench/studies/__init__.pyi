from .remedies import other_judge as other_judge
from .replicas import has_room_for_new_items as has_room_for_new_items
from .replicas import price_of_replica as price_of_replica
from .replicas import replica_of as replica_of
from .replicas import usage_in as usage_in
