from .remedies import other_judge as other_judge
